/// Strings that grow by whole characters, or after a reserve.
module characters;

import check;

pragma(inline, false):

long encoded(long character)
{
    string text;
    text ~= 'a';
    text ~= cast(dchar) character; // remark: goes in the frame's region
    long bytes;
    foreach (each; cast(immutable(ubyte)[]) text)
        bytes = bytes << 8 | each;
    return bytes;
}

__gshared string last;

long encodedAndKept(long character)
{
    last = null;
    last ~= cast(dchar) character; // never: grow
    return last.length;
}

long reserved(long n)
{
    long[] numbers;
    numbers.reserve(20); // remark: goes in the frame's region
    const isThere = numbers !is null && numbers.length == 0;
    foreach (i; 0 .. n)
        numbers ~= i;
    return numbers[$ - 1] + isThere;
}

/// druntime would copy the whole of such an array to a block of the size that is asked for.
long reservedTooLittle(long n)
{
    string[] words;
    foreach (i; 0 .. 10)
        words ~= "abc"[i % 3 .. $]; // remark: goes in the frame's region
    words.reserve(cast(size_t) n);
    long letters;
    foreach (word; words)
        letters += word.length;
    return letters;
}

void reserveIn(ref string[] words, long n) { words.reserve(cast(size_t) n); }

long reservedTooLittleByACallee(long n)
{
    auto words = new string[10];
    words[] = "abc";
    reserveIn(words, n);
    return words[cast(size_t) opaque(9)].length;
}

long reservedAndAsked(long n)
{
    long[] numbers;
    return numbers.reserve(cast(size_t) n) >= n; // never: grow
}

long reservedAndShared(long n)
{
    long[] numbers;
    numbers.reserve(40); // never: grow
    numbers ~= 1;
    auto first = numbers;
    foreach (i; 0 .. n)
        numbers ~= i;
    numbers[0] = 5;
    return first[0];
}

/// A block that is not appendable gets a successor that is.
long movesOfAppending(long n)
{
    import core.memory : GC;

    __gshared char[] text;
    text = (cast(char*) GC.malloc(3, GC.BlkAttr.NO_SCAN))[0 .. 3];
    long moves;
    foreach (i; 0 .. n)
    {
        const before = text.ptr;
        text ~= cast(dchar) opaque('a');
        moves += text.ptr !is before;
    }
    return moves;
}

void main()
{
    static if (__VERSION__ >= 2100) // An older druntime moves it each time.
        checkEqual(movesOfAppending(opaque(2000)) < 50, true);
    checkPromoted(&encoded, 0x7F, 0x61_7F);
    checkPromoted(&encoded, 0x80, 0x61_C280);
    checkPromoted(&encoded, 0x7FF, 0x61_DFBF);
    checkPromoted(&encoded, 0x800, 0x61_E0A080);
    checkPromoted(&encoded, 0xD800, 0x61_EDA080);
    checkPromoted(&encoded, 0xFFFF, 0x61_EFBFBF);
    checkPromoted(&encoded, 0x10000, 0x61_F0908080);
    checkPromoted(&encoded, 0x10FFFF, 0x61_F48FBFBF);
    checkOnHeap(&encodedAndKept, 0x20AC, 3);
    checkEqual(last == "\u20AC", true);
    checkPromotedAtBest(&reserved, 5, 5);
    foreach (n; [0, 1, 4, 10, 11])
        checkEqual(reservedTooLittle(opaque(n)) + reservedTooLittleByACallee(opaque(n)), 21 + 3);
    checkOnHeap(&reservedAndAsked, 30, 1);
    checkOnHeap(&reservedAndShared, 30, 5);
    static if (__VERSION__ >= 2100)
        try
            checkEqual(encoded(opaque(0x110000)), -1);
        catch (Exception)
            return;
}
