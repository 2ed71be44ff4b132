// What a D program does of its own is not taken for the library's.
// plain: @DIR@/d-own-code.part.d
module d_own_code;

import check;
import core.exception : InvalidMemoryOperationError;
import core.memory : GC;
import core.stdc.stdio : snprintf;
import core.stdc.stdlib : free, malloc;
import core.thread : Fiber;

/// The other unit has this, which keeps its argument.
extern (C) int remove(long* entry);

pragma(inline, false) long passesToNamesake(long value)
{
    auto entry = new long; // never: local
    *entry = value;
    return remove(entry) + *entry;
}

pragma(inline, false) bool isInFinalizer()
{
    try
        cast(void) GC.malloc(1); // remark: its function catches the error
    catch (InvalidMemoryOperationError)
        return true;
    return false;
}

pragma(inline, false) long catchesSomethingElse(long value)
{
    try
    {
        auto pair = new long[2]; // remark: becomes a local
        pair[opaque(1)] = value;
        return pair[opaque(1)];
    }
    catch (Exception)
        return -1;
}

__gshared long collected, total;

class Probe
{
    ~this() { collected += isInFinalizer(); }
}

struct Link
{
    Link* next;
}

/// A region that waits for its blocks to be freed takes no others.
pragma(inline, false) long usesBothHeaps(long count)
{
    auto counts = new int[count]; // never: region
    Link* list;
    foreach (i; 0 .. count * 10)
    {
        auto link = cast(Link*) malloc(Link.sizeof); // remark: goes on in a chunk
        link.next = list;
        list = link;
    }
    for (Link* next; list; list = next)
    {
        next = list.next;
        counts[opaque(0)]++;
        free(list);
    }
    return counts[opaque(0)];
}

class Node
{
    Node child;
    int opApply(scope int delegate(Node) visit) { return child ? visit(child) : 0; }
}

void note(T)(T id)
{
    char[400] line = void;
    total += snprintf(line.ptr, line.length, "%d", cast(int) id % 10);
}

/// The template's buffer must not come to be in each frame of this recursion.
void walk(Node node)
{
    note(total);
    foreach (child; node)
        walk(child);
    total++;
}

void main()
{
    checkOnHeap(&passesToNamesake, 5, 5);
    checkEqual(*cast(long*) kept(), 5);
    checkPromoted(&catchesSomethingElse, 6, 6);
    checkEqual(usesBothHeaps(opaque(20)), 200);

    foreach (i; 0 .. 100)
        keep(cast(void*) new Probe);
    GC.collect();
    checkEqual(collected > 0, true);

    Node root;
    foreach (i; 0 .. 50)
    {
        auto node = new Node;
        node.child = root;
        root = node;
    }
    new Fiber({ walk(root); }).call();
    checkEqual(total, 100);
}
