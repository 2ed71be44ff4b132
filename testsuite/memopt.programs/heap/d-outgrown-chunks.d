/// Arrays that druntime takes over from a chunk, under the precise collector.
// needs: 12
// arguments: spill-limit=65536
module outgrown_chunks;

import check;
import core.memory : GC;

extern (C) __gshared string[] rt_options = ["gcopt=gc:precise"];

pragma(inline, false):

final class Resource
{
    __gshared long finalized;
    long[16] numbers;
    Object other;
    ~this() { finalized++; }
}

Resource openResource()
{
    auto resource = new Resource;
    keep(cast(void*) resource);
    keep(null);
    return resource;
}

long keepsEveryElement(long n)
{
    Resource[] owners;
    owners.length = cast(size_t) n; // remark: goes on in a chunk
    owners.length = cast(size_t) opaque(100_000);
    foreach (ref owner; owners[0 .. 500])
        owner = openResource();
    scribble();
    GC.collect();
    return Resource.finalized + (owners[cast(size_t) opaque(0)] is null);
}

__gshared int[][16] buckets;

/// Leaves no other block in druntime's cache.
void appendElsewhere()
{
    foreach (ref bucket; buckets)
        bucket ~= 1;
}

long goesOnInPlace(long n)
{
    long[] numbers;
    long moves;
    foreach (i; 0 .. n)
    {
        const before = allocated;
        numbers ~= i; // remark: goes on in a chunk
        moves += allocated != before;
        appendElsewhere();
    }
    return numbers[cast(size_t) opaque(n - 1)] + (moves > 100);
}

/// The rest of a chunk is not druntime's to append in.
long leavesItsNeighbour(long n)
{
    auto first = new long[cast(size_t) n], second = new long[cast(size_t) n]; // remark: in a chunk
    second[] = 7;
    first.length = cast(size_t) opaque(100_000);
    first[] = 1;
    return second[cast(size_t) opaque(0)];
}

void main()
{
    checkEqual(keepsEveryElement(opaque(1000)), 0);
    checkEqual(goesOnInPlace(opaque(12_000)), 11_999);
    foreach (n; [40, 100, 1000])
        checkEqual(leavesItsNeighbour(opaque(n)), 7);
}
