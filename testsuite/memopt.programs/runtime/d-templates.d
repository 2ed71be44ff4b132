/// Template instances that GCC may inline, and one that the linker may replace.
// needs: 12
// flags: -fno-lto
// plain: @DIR@/d-templates.part.c
module templates;

import check;
import gcc.attributes : weak;

long first(T)(const T[] values) // remark: may be inlined
{
    return values[0];
}

template hook(T)
{
    @weak pragma(mangle, "replaceable") extern (C) long hook(T* value)
    {
        return 1;
    }
}

long withLargeFrame(T)(T seed)
{
    T[25] scratch = seed;
    keep(scratch.ptr);
    return scratch[3];
}

pragma(inline, false):

long recursive(long depth)
{
    return depth ? opaque(withLargeFrame(1L) + recursive(depth - 1)) : 0;
}

long throughTemplate(long i)
{
    auto values = new long[3]; // remark: is deleted
    values[0] = i;
    return first(values);
}

long throughWeak(long i)
{
    return hook(new long(i)); // never: local
}

void main()
{
    checkPromoted(&throughTemplate, 4, 4);
    checkOnHeap(&throughWeak, 7, 14);
    checkEqual(recursive(opaque(60_000)), 60_000);
}
