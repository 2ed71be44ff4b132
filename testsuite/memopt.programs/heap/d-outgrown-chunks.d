/// Arrays that druntime takes over from a chunk, under the precise collector.
// needs: 12
// arguments: spill-limit=65536
module outgrown_chunks;

import check;

extern (C) __gshared string[] rt_options = ["gcopt=gc:precise"];

pragma(inline, false):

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
    checkEqual(goesOnInPlace(opaque(12_000)), 11_999);
    foreach (round; 0 .. 12)
        foreach (n; [40, 100, 1000])
            checkEqual(leavesItsNeighbour(opaque(n)), 7);
}
