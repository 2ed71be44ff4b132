/// From GDC 13 on, `new` and its kin are templates that end in `GC.malloc`.  These have their shape.
// needs: 12
module templated_hooks;

import check;
import core.memory : GC;
import core.stdc.string : memcpy, memset;
import std.traits : hasIndirections;

pragma(inline, false):

T newClass(T)() @trusted
{
    const image = __traits(initSymbol, T);
    enum finalize = __traits(hasMember, T, "__dtor") ? GC.BlkAttr.FINALIZE : GC.BlkAttr.NONE;
    void* block = GC.malloc(__traits(classInstanceSize, T), finalize, typeid(T));
    return cast(T) memcpy(block, image.ptr, __traits(classInstanceSize, T));
}

T* newItem(T)() @trusted
{
    auto item = cast(T*) GC.malloc(T.sizeof, hasIndirections!T ? 0 : GC.BlkAttr.NO_SCAN, typeid(T));
    *item = T.init;
    return item;
}

T[] newArray(T)(size_t length) @trusted
{
    void* block = GC.malloc(length * T.sizeof, GC.BlkAttr.NO_SCAN | GC.BlkAttr.APPENDABLE, typeid(T));
    return (cast(T*) memset(block, 0, length * T.sizeof))[0 .. length];
}

final class Meter { long reading = 40; }
final class Valve { long flow = 7; ~this() { flow = 0; } }
struct Span { long from = 1, to = 9; }

long byClass(long more) { return opaque(newClass!Meter().reading + more); } // remark: frame's region
long byItem(long more) { return opaque(newItem!Span().to + more); } // remark: frame's region
long finalized(long more) { return opaque(newClass!Valve().flow + more); }
long appendable(long length) { return opaque(newArray!long(length)[1] + 3); }

void main()
{
    checkPromoted(&byClass, 2, 42);
    checkPromoted(&byItem, 2, 11);
    checkOnHeap(&finalized, 2, 9);
    checkOnHeap(&appendable, 2, 3);
}
