/// Arrays: their first contents, their copies, and their ways out.
// arguments: disable=spill
module arrays;

import check;
import core.exception : AssertError, OutOfMemoryError;

pragma(inline, false):

long total(const long[] a)
{
    long sum;
    foreach (value; a)
        sum += value;
    return sum;
}

long zeros(long n)
{
    auto a = new long[n]; // remark: goes in the frame's region
    a[$ - 1] += 2;
    return opaque(total(a));
}

enum Colour : short { red = 3, green }
struct Pixel { byte alpha = -1; Colour colour; }

long initialValues(long n)
{
    auto chars = new char[n], wide = new wchar[n], wider = new dchar[3];
    auto floats = new float[n], doubles = new double[2], reals = new real[n];
    auto colours = new Colour[n], pixels = new Pixel[n], pairs = new char[2][n];
    const i = opaque(n - 1);
    return (chars[i] == 0xFF) + (wide[i] == 0xFFFF) + (wider[i] == 0xFFFF)
        + (floats[i] is float.init) + (doubles[i] is double.init) + (reals[i] != reals[i])
        + (colours[i] == Colour.red) + (pixels[i] == Pixel.init) + (pairs[i][1] == 0xFF);
}

long empty(long n)
{
    auto a = new int[n], b = a ~ a;
    auto matrix = new int[][](n, 2);
    return (a.ptr is null) + 2 * (b is null) + 4 * (matrix.length == 0);
}

long overflowing(long n)
{
    try
        return total(new long[n]) + 1;
    catch (OutOfMemoryError)
        return -1;
}

long overflowingUnread(long n)
{
    try
        (new long[n]).ptr[0] = 1;
    catch (OutOfMemoryError)
        return -1;
    return 0;
}

long literal(long i)
{
    long[] a = [i, opaque(2), 3]; // remark: becomes a local
    return opaque(total(a));
}

long hash(const char[] text)
{
    long sum;
    foreach (c; text)
        sum = sum * 10 + c - '0';
    return sum;
}

long joined(long n)
{
    string digits = "12345"[0 .. n];
    const two = hash(digits ~ "9");
    return two + hash("7" ~ digits ~ "8"); // remark: goes in the frame's region
}

long joinedFromMany(long n)
{
    string digit = "12345"[n - 1 .. n], none = digit[0 .. n / 9];
    return hash(digit ~ "1" ~ none ~ "2" ~ digit ~ "3" ~ none ~ digit);
}

long duplicated(long n)
{
    static immutable long[] source = [1, 2, 3];
    auto copy = source[0 .. n].dup;
    copy[0] = 10;
    return total(copy) + total(source[0 .. n].idup);
}

__gshared long** shelf;

long contentsOfACopyEscape(long value)
{
    auto item = new long; // remark: stays on the heap
    *item = value;
    long*[1] items = [item];
    shelf = (items[] ~ items[]).ptr;
    return 0;
}

struct Tracked
{
    long value;
    this(this) { keep(&this); }
}

long postblit(long n)
{
    Tracked[2] source;
    auto copy = source[0 .. n] ~ source[]; // remark: runs their own code
    return copy.length;
}

long matrix(long n)
{
    auto m = new double[][](n, 3); // remark: goes in the frame's region
    m[n - 1][2] = 4;
    return cast(long) m[opaque(n - 1)][2] + (m[0][0] != m[0][0]) + m[0].length;
}

long rowKept(long n)
{
    auto m = new long[][](n, 3); // remark: passed to 'keep'
    m[1][0] = 8;
    keep(m[1].ptr);
    return 0;
}

long cube(long n)
{
    auto c = new long[][][](n, n, n);
    c[1][1][1] = 5;
    return c[opaque(1)][1][1];
}

void fail(long digit)
{
    auto text = new char[2]; // remark: stays on the heap
    text[] = cast(char)('0' + digit);
    assert(digit == 0, text);
}

long inAnAssertMessage(long digit)
{
    try
        fail(digit);
    catch (AssertError error)
    {
        scribble();
        return hash(error.msg);
    }
    return 0;
}

long decoded(long n)
{
    auto text = new char[n]; // remark: goes in the frame's region
    text[] = 'a';
    long sum;
    foreach (dchar c; text)
        sum += c;
    return sum;
}

long large(long n)
{
    const last = opaque(n - 1), same = opaque(n - 1);
    auto a = new long[n]; // remark: is freed where it dies
    a.ptr[last] = 6;
    return a.ptr[same];
}

long unreadMatrix(long n)
{
    try
        cast(void) new long[][](n, n);
    catch (OutOfMemoryError)
        return -1;
    return 0;
}

long paddingOfReals(long n)
{
    return (cast(ubyte[]) new real[n])[opaque(real.sizeof - 1)];
}

long sameSlices(long n)
{
    static long[] one(long value) { pragma(inline, true); return [value]; }
    auto first = one(n);
    auto second = one(n);
    return first is second;
}

bool duplicateIsNull(int[] a) { return a.dup is null; }

void main()
{
    int[2] pair;
    checkEqual(duplicateIsNull(pair[0 .. opaque(0)]), true);
    checkEqual(duplicateIsNull(pair[0 .. opaque(1)]), false);
    checkEqual(sameSlices(1), 0);
    import core.memory : GC;

    GC.free(GC.malloc(1));
    checkPromoted(&zeros, 100, 2);
    checkOnHeap(&zeros, 200, 2);
    checkPromoted(&initialValues, 2, 9);
    checkEqual(empty(opaque(0)), 7);
    checkEqual(overflowing(opaque(1L << 61)), -1);
    checkEqual(overflowing(opaque(-1)), -1);
    checkEqual(overflowingUnread(opaque(1L << 61)), -1);
    checkPromoted(&overflowingUnread, 5, 0);
    checkPromoted(&literal, 1, 6);
    checkPromoted(&joined, 2, 129 + 7128);
    checkPromoted(&joinedFromMany, 4, 412_434);
    static if (__VERSION__ >= 2100)
        checkPromoted(&duplicated, 2, 15);
    else // Its `dup` hands the array to a function that it gets from the type's description.
        checkEqual(duplicated(2), 15);
    checkOnHeap(&contentsOfACopyEscape, 7, 0);
    checkEqual(*shelf[1], 7);
    checkOnHeap(&postblit, 1, 3);
    checkPromoted(&matrix, 4, 8);
    checkOnHeap(&matrix, 400, 8);
    checkOnHeap(&rowKept, 2, 0);
    checkEqual(*cast(long*) kept, 8);
    checkOnHeap(&cube, 2, 5);
    checkOnHeap(&inAnAssertMessage, 4, 44);
    checkPromoted(&decoded, 2, 2 * 'a');

    GC.disable();
    checkEqual(large(opaque(100_000)), 6);
    const used = GC.stats.usedSize;
    checkEqual(large(opaque(100_000)), 6);
    version (Promoting) enum freed = true; else enum freed = false;
    checkEqual(GC.stats.usedSize == used, freed);
    checkEqual(unreadMatrix(opaque(1L << 61)), -1);
    checkPromoted(&paddingOfReals, 2, 0);
}
