module replaced_hooks_part;

import core.memory : GC;

extern (C) __gshared long objects_made;

extern (C) Object _d_newclass(const ClassInfo type)
{
    const image = type.initializer;
    auto block = GC.malloc(image.length, GC.BlkAttr.FINALIZE)[0 .. image.length];
    block[] = image[];
    objects_made++;
    return cast(Object) block.ptr;
}
