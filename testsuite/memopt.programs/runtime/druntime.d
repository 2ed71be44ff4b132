/// Corners of druntime that its model must agree with.
// arguments: disable=spill
module runtime;

import check;
import core.exception : InvalidMemoryOperationError;
import core.memory : GC;

pragma(inline, false):

long lengthOfNothings(long n)
{
    long[0][6] nothings;
    return nothings[0 .. n].dup.length;
}

long pastTheRequest(long size)
{
    auto block = GC.qalloc(size); // remark: frame's region
    return (cast(ubyte*) block.base)[block.size - 1];
}

class Widget
{
    long value;
    pragma(inline, false) this() { value = 1; }
}

void remember(Object object) { keep(cast(void*) object); }

/// The last fields of a ClassInfo are as writable as the first.
long constructedByItsClassInfo(long value)
{
    auto widget = new Widget; // remark: stays on the heap
    typeid(Widget).defaultConstructor(widget);
    return widget.value = value;
}

__gshared long refusals;

/// A destructor may not allocate, and the attempt must reach its handler.
long scratchSum(long length)
{
    try
    {
        auto scratch = new long[length];
        return scratch[opaque(1)];
    }
    catch (InvalidMemoryOperationError)
        return ++refusals;
}

final class Untidy { ~this() { scratchSum(opaque(3000)); } }

void litter()
{
    foreach (i; 0 .. 100)
        keep(cast(void*) new Untidy);
}

void main()
{
    checkEqual(lengthOfNothings(opaque(4)), 0);
    checkPromoted(&pastTheRequest, 70, 0);
    typeid(Widget).defaultConstructor = &remember;
    checkOnHeap(&constructedByItsClassInfo, 8, 8);
    checkEqual((cast(Widget) kept()).value, 8);
    checkEqual(scratchSum(opaque(3000)), 0);
    litter();
    GC.collect();
    checkEqual(refusals > 0, true);
}
