/// GDC passes a field or a global as the result slot, where the callee can reach it.
// flags: -foptimize-sibling-calls
module results;

import check;

struct Row { long[10] cells; }

pragma(inline, false):

final class Sheet
{
    Row row = Row([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);

    this(long step) { row = rotated(step); }

    pragma(inline, false) Row rotated(long step) const nothrow
    {
        if (step == 0)
            return row;
        Row made;
        foreach (i; 0 .. 10)
            made.cells.ptr[i] = row.cells.ptr[(i + step) % 10];
        return made;
    }
}

struct Triple { long a, b, c; }

/// Only the calls of the allocator keep these loads ahead of the stores to the slot.
final class Turntable
{
    Triple triple = Triple(1, 2, 3);

    this(long factor) { triple = turned(factor); }

    pragma(inline, false) Triple turned(long factor) const nothrow
    {
        auto a = new long(triple.a), b = new long(triple.b), c = new long(triple.c);
        auto by = new long(factor);
        Triple made;
        if (*by > 0)
            made = Triple(*b, *c * factor, *a);
        return made;
    }
}

long weight(long n) nothrow
{
    auto pair = new long[2];
    pair.ptr[n & 1] = n;
    return pair.ptr[1];
}

/// Likewise, with the allocator in a callee.
final class Carousel
{
    Triple triple = Triple(1, 2, 3);

    this(long n) { triple = turned(n); }

    pragma(inline, false) Triple turned(long n) const nothrow
    {
        const a = triple.a, b = triple.b, c = triple.c, by = weight(n);
        Triple made;
        if (by > 0)
            made = Triple(b, c * n, a);
        return made;
    }
}

void count(Row* row, long first) nothrow
{
    foreach (i; 0 .. 10)
        row.cells.ptr[i] = first + i;
}

/// This touches no memory but its own, so it cannot tell what the slot is.
Row counted(long first) nothrow
{
    Row odd, even;
    if (first & 1)
    {
        count(&odd, first);
        return odd; // remark: caller's slot
    }
    count(&even, 2 * first);
    return even;
}

struct Wide { byte kind; byte[long.alignof - 1] junk; long first, second; }
struct Key { byte kind; long first, second; }

pragma(inline, false) Wide wide(long value) nothrow
{
    Wide made = {1, 0, value, value};
    made.junk[] = cast(byte) value;
    return made;
}

/// The literal zeroes the padding, and a table goes by that too.
pragma(inline, false) Key narrowed(long value) nothrow
{
    auto from = wide(value);
    return Key(from.kind, from.first, from.second);
}

void main()
{
    auto key = narrowed(opaque(5));
    checkEqual((cast(ubyte*) &key)[opaque(1)], 0);
    auto sheet = new Sheet(opaque(1));
    keep(cast(void*) sheet);
    checkEqual(sheet.row.cells[opaque(9)], 0);
    auto turntable = new Turntable(opaque(1));
    keep(cast(void*) turntable);
    checkEqual(turntable.triple == Triple(2, 3, 1), true);
    auto carousel = new Carousel(opaque(1));
    keep(cast(void*) carousel);
    checkEqual(carousel.triple == Triple(2, 3, 1), true);
    checkEqual(counted(opaque(3)).cells[9], 12);
    checkEqual(counted(opaque(4)).cells[9], 17);
}
