/// Another unit replaces one of druntime's hooks.  A block that stays on the heap still comes from that.
// plain: @DIR@/d-replaced-hooks.part.d
// needs: 12
module replaced_hooks;

import check;

extern (C) extern __gshared long objects_made;

pragma(inline, false):

final class Item
{
    long value = 3;
}

Item newItem() { return new Item; }

void main()
{
    const before = objects_made;
    foreach (i; 0 .. 10)
    {
        keep(cast(void*) newItem());
        checkEqual((cast(Item) kept()).value, 3);
    }
    static if (__VERSION__ < 2103) // Later, the hook is a template.
        checkEqual(objects_made - before, 10);
}
