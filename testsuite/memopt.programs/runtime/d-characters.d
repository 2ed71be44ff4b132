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
    long[] lengths;
    foreach (i; 0 .. 10)
        lengths ~= 3 - i % 3; // remark: goes in the frame's region
    lengths.reserve(cast(size_t) n);
    long letters;
    foreach (length; lengths)
        letters += length;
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

/// What is reserved may be filled through a pointer, whatever is appended or reserved meanwhile.
long filledAfterAppending(long room)
{
    ubyte[] bytes;
    bytes.reserve(cast(size_t) room); // remark: goes in the frame's region
    bytes.ptr[room - 1] = 5;
    auto other = new ubyte[cast(size_t) room];
    bytes ~= other[0 .. cast(size_t) opaque(0)];
    foreach (i; 0 .. 20)
        bytes ~= 1;
    bytes.reserve(cast(size_t) opaque(3));
    bytes.reserve(cast(size_t) opaque(30));
    bytes.ptr[20 .. cast(size_t) room - 1] = 2;
    return bytes.ptr[opaque(room - 1)] + other[cast(size_t) opaque(0)] + other[$ - 1] + bytes.length;
}

/// The next round's array may come to have the address that was reserved.
long reservedOnlyOnce(long rounds)
{
    long sum;
    foreach (round; 0 .. rounds)
    {
        ubyte[] bytes;
        if (!round)
            bytes.reserve(100); // remark: goes in the frame's region
        bytes ~= 1;
        auto other = new ubyte[cast(size_t) opaque(8)];
        foreach (i; 0 .. 60)
            bytes ~= 7;
        sum += other[cast(size_t) opaque(0)] + bytes[$ - 1];
    }
    return sum;
}

long reservedAndThenCut(long room)
{
    ubyte[] bytes;
    bytes.reserve(cast(size_t) room); // remark: capacity cannot be followed
    bytes ~= 1;
    bytes = bytes[1 .. $];
    bytes.ptr[room - 2] = 5;
    foreach (i; 0 .. 20)
        bytes ~= 1;
    return bytes.ptr[opaque(room - 2)];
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
    foreach (room; [40, 3000, 5_000_000])
        checkEqual(filledAfterAppending(opaque(room)) + reservedAndThenCut(opaque(room)), 25 + 5);
    checkEqual(reservedOnlyOnce(opaque(3)), 21);
    checkOnHeap(&reservedAndAsked, 30, 1);
    checkOnHeap(&reservedAndShared, 30, 5);
    static if (__VERSION__ >= 2100)
        try
            checkEqual(encoded(opaque(0x110000)), -1);
        catch (Exception)
            return;
}
