/// Three workloads whose allocations are all made inside D's standard library.
module phobos;

import std.array : split;
import std.bigint : BigInt;
import std.conv : text, to;
import std.digest.crc : CRC32, crcHexString;
import std.file : readText;
import std.format : format;
import std.json : parseJSON;
import std.stdio : writeln;
import std.string : representation;

CRC32 checksum;

void record(const char[] line) { checksum.put(line.representation); }

/// Reads a document and writes it again.
void json(string path)
{
    const document = readText(path);
    foreach (_; 0 .. 10)
        record(parseJSON(document).toPrettyString);
}

/// Writes the lines of a ledger, and reads them back.
void ledger()
{
    foreach (entry; 0 .. 300_000)
    {
        record(format("%06d %-8s %.2f", entry, "goods", entry / 8.0));
        auto fields = text(entry % 28 + 1, "/", entry % 12 + 1).split("/");
        record((fields[0].to!int * fields[1].to!int).to!string);
    }
}

/// Finds square roots to 200 digits, by Newton's method.
void roots()
{
    foreach (n; 2 .. 1500)
    {
        const square = BigInt(n) * BigInt(10) ^^ 400;
        BigInt root = square >> 500;
        for (BigInt next; (next = (root + square / root) / 2) < root;)
            root = next;
        record((root % 1_000_000_007).to!string);
    }
}

void main(string[] arguments)
{
    if (arguments[1] == "json")
        json(arguments[2]);
    else if (arguments[1] == "format")
        ledger();
    else
        roots();
    writeln(crcHexString(checksum.finish));
}
