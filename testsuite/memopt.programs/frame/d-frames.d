/// Copies, lives and roots in D, which marks no end of any scope; and what "expose" shows GCC.
// arguments: enable=rescue
// flags: -w
module frames;

import check;
import core.memory : GC;
import core.thread : Fiber;

pragma(inline, false):

// Integers might be pointers, which a local would have to keep alive.
struct Big { double[40] v; }

long pick(ref const Big big, long k) { return cast(long) big.v.ptr[k]; }

long inspect(const Big* source, long k)
{
    const Big copy = *source; // remark: is read from where
    return opaque(pick(copy, k));
}

long inspectChanged(Big* source, long k)
{
    const Big copy = *source; // remark: the source may change
    source.v[k % 40] = 0;
    return opaque(pick(copy, k));
}

long work(char[] buffer, long value)
{
    foreach (ref b; buffer)
        b = cast(char) value;
    return buffer[opaque(7)];
}

long inTurn(long value)
{
    char[2048] input = void, output = void;
    const first = work(input, value); // remark: 'input' dies at its last use
    return work(output, first + 1) + first;
}

__gshared long* remembered;

void dangle(long value)
{
    long cell = value; // remark: is allocated from the collector
    remembered = &cell;
}

struct Holder { long id; long* target; }

long* newTarget(long value)
{
    auto target = new long[8];
    target[0] = value;
    keep(target.ptr);
    keep(null);
    return target.ptr;
}

void hold(Holder* holder) { holder.target = newTarget(42); }

long heldInAFiber()
{
    auto holder = new Holder; // remark: becomes a local
    hold(holder);
    Fiber.yield();
    return *holder.target;
}

long knownLength(size_t count)
{
    auto items = new long[count]; // remark: has its length made known
    keep(items.ptr);
    return items.length;
}

class Shape { Shape inner; long sides() { return 4; } }

long knownClass()
{
    auto shape = new Shape; // remark: has its class made known
    keep(cast(void*) shape);
    return shape.sides();
}

long joinedLength(long[] a, long[] b)
{
    auto items = a ~ b; // never: local
    keep(items.ptr);
    return items.length;
}

long seen;
__gshared void function(const Big*) look = (big) { seen += cast(long) big.v[0]; };
__gshared void function(long) note = (value) { seen += value; };

long lastOf(const long[] items) { return items[$ - 1]; }

Big filledWith(long value)
{
    Big big;
    big.v[value] = value;
    return big;
}

// Markers for the slices, on the way of an exception, would keep the scopes from sharing.
// frame-from-12: scopesAndSlices 1000
long[] scopesAndSlices(const long depth)
{
    for (int i = 0; i < opaque(3); i++)
        if (opaque(i))
        {
            { Big first; first.v[0] = 1; look(&first); }
            long[] items = new long[depth % 9 + 1];
            Big middle = filledWith(depth);
            note(lastOf(items ~ cast(long) middle.v[depth % 12] ~ items));
            { Big second; second.v[0] = 2; look(&second); }
        }
    if (depth > 99)
        opaque(scopesAndSlices(depth - 1).length);
    long[] result = new long[depth % 9 + 1];
    return result;
}

void main()
{
    checkEqual(scopesAndSlices(opaque(2)).length, 3);
    checkEqual(seen, 6);
    Big big;
    big.v[3] = 9;
    checkEqual(inspect(&big, 3) + inspectChanged(&big, 3) + cast(long) big.v[3], 18);
    checkEqual(inTurn(5), 11);
    checkEqual(knownLength(opaque(5)) + knownClass() + joinedLength([1], [2, 3]), 12);

    long result;
    auto fiber = new Fiber({ result = heldInAFiber(); });
    fiber.call();
    dangle(7);
    scribble();
    GC.collect();
    foreach (_; 0 .. 1000)
        newTarget(-1);
    fiber.call();
    checkEqual(result + *remembered, 49);
}
