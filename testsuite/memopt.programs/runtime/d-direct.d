/// Blocks that escape: they are as druntime would have made them, capacity and all.
// plain: @DIR@/d-direct.part.d
module direct;

import check;
import core.memory : GC;
import core.sys.posix.dlfcn : dlsym;
import hostile : beHostile;

pragma(inline, false):

struct Item
{
    int mark = 7;
    Item* next;
}

class Linked
{
    Linked next;
    int value = 4;
}

class Plain
{
    long value = 3;
}

/// Its ClassInfo may say that it has no pointers.
class Box(T...)
{
    T fields;
}

enum Letter : char { none = 0 }
enum Real : double { zero = 0 }

class Finalized
{
    ~this() {}
}

alias NewArray = extern (C) void[] function(const TypeInfo, size_t);
alias Append = extern (C) byte[] function(const TypeInfo, ref byte[], size_t);

/// A hook of druntime, where memopt cannot see it.
Hook hook(Hook)(const char* name) { return cast(Hook) dlsym(null, name); }

void checkLikeHook(T)(T[] array)
{
    auto model = (cast(T*) hook!NewArray("_d_newarrayU")(typeid(T[]), array.length).ptr)[0 .. array.length];
    checkEqual(array.capacity, model.capacity);
    checkEqual(GC.getAttr(GC.addrOf(array.ptr)), GC.getAttr(GC.addrOf(model.ptr)));
}

char[] letters(size_t n) { return new char[n]; } // remark: straight from the collector
Item[] items(size_t n) { return new Item[n]; } // remark: straight from the collector
char[] joined(char[] a, char[] b) { return a ~ b; } // remark: straight from the collector
Plain plain() { return new Plain; }
Linked linked() { return new Linked; } // remark: straight from the collector
Finalized finalized() { return new Finalized; } // never: direct

/// Appends one at a time, and returns a digest of each capacity on the way.
/// Whether this is scanned depends on the compiler's release.
void[] untyped(size_t n) { return new void[n]; }
extern (C) void* stock_untyped(size_t n);

long grown(ref ubyte[] array, size_t count)
{
    ubyte* last;
    long moves;
    foreach (i; 0 .. count)
    {
        array ~= cast(ubyte) i; // remark: grows with no call
        moves += array.ptr != last ? i : 0;
        last = array.ptr;
    }
    return moves;
}

long grownByHook(size_t count)
{
    byte[] array;
    byte* last;
    long moves;
    foreach (i; 0 .. count)
    {
        hook!Append("_d_arrayappendcTX")(typeid(ubyte[]), array, 1);
        moves += array.ptr != last ? i : 0;
        last = array.ptr;
    }
    return moves;
}

/// Two slices take turns at the end of one block, and neither may overwrite the other.
long rivals(ref int[] a, ref int[] b, size_t count)
{
    long sum;
    foreach (i; 0 .. count)
    {
        b = a;
        if (i % 3 == 0)
            b ~= -1; // remark: grows with no call
        a ~= 1; // remark: grows with no call
        sum += b.length ? b[$ - 1] : 0;
    }
    return sum;
}

void freesOnTheWay(ref long[] array, size_t count)
{
    foreach (i; 0 .. count)
    {
        array ~= i; // never: direct
        opaque(0);
    }
}

/// Nothing else can free the block that a local slice is in.
long[] localAcrossCalls(size_t count)
{
    long[] array;
    foreach (i; 0 .. count)
    {
        array ~= i; // remark: grows with no call
        opaque(0);
    }
    return array;
}

/// A finalizer must not take the collector's lock, and druntime does not for these appends.
final class Logged
{
    __gshared int[] log;
    int[3] marks = 5;

    ~this()
    {
        foreach (mark; marks)
            log ~= mark; // remark: grows with no call
    }
}

void checkAppendsInFinalizers()
{
    Logged.log.reserve(1000);
    foreach (i; 0 .. 50)
        keep(cast(void*) new Logged);
    GC.collect();
    checkEqual(Logged.log.length > 0 && Logged.log[$ - 1] == 5, true);
}

void checkBlocks()
{
    foreach (n; [0, 1, 15, 16, 17, 254, 255, 256, 257, 2046, 2047, 5000])
    {
        checkLikeHook(letters(n));
        checkLikeHook(items(n));
        checkLikeHook(joined(letters(n / 2), letters(n - n / 2)));
        if (n)
            checkEqual(letters(n)[$ - 1] + items(n)[$ - 1].mark + joined(letters(n), null)[$ - 1], 517);
    }
    checkEqual(GC.getAttr(untyped(64).ptr), GC.getAttr(stock_untyped(64)));
    checkEqual(plain().value + linked().value, 7);
    checkEqual((new Letter[cast(size_t) opaque(3)])[2] + ((new Real[2][](2))[1][opaque(1)] != 0), 0);
    static if (__VERSION__ >= 2103)
        checkEqual(GC.getAttr(cast(void*) new Box!(int, Plain)) & GC.BlkAttr.NO_SCAN, 0);
    checkEqual(GC.getAttr(cast(void*) finalized()) & GC.BlkAttr.FINALIZE, GC.BlkAttr.FINALIZE);
}

void checkAppends()
{
    ubyte[] bytes;
    checkEqual(grown(bytes, 3000), grownByHook(3000));
    grown(bytes, 20_000);
    checkEqual(bytes.capacity >= 23_000, true);
    foreach (i, each; bytes)
        checkEqual(each, cast(ubyte)(i < 3000 ? i : i - 3000));
    int[] a, b;
    checkEqual(rivals(a, b, 1500), 500);
    long[] numbers;
    freesOnTheWay(numbers, 9);
    checkEqual(numbers[8] + localAcrossCalls(900)[899], 907);
}

/// Its region takes all that a recursive function may gain.
long withAFullFrame(long depth)
{
    auto scratch = new long[6]; // remark: becomes a local
    scratch[cast(size_t) opaque(2)] = depth;
    keep(new char[cast(size_t) opaque(3)].ptr); // never: direct
    return (depth ? withAFullFrame(depth - 1) : 0) + scratch[cast(size_t) opaque(2)];
}

long withRoomToSpare(long depth)
{
    keep(new char[cast(size_t) opaque(3)].ptr); // remark: straight from the collector
    return opaque((depth ? withRoomToSpare(depth - 1) : 0) + depth);
}

void main()
{
    checkEqual(withAFullFrame(opaque(4)) + withRoomToSpare(opaque(4)), 20);
    checkAppendsInFinalizers();
    checkBlocks();
    checkAppends();
    beHostile(true);
    ubyte[] bytes;
    grown(bytes, 600);
    checkEqual(bytes[299] + items(2)[1].mark, 50);
}
