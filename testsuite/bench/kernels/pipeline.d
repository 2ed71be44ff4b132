/// Closures in a range pipeline.
module pipeline;

import core.stdc.stdio : printf;
import std.algorithm : filter, map, sum;
import std.range : iota;

long score(int divisor, int weight)
{
    // Before the function, the pragma would hold for its closures too.
    pragma(inline, false);
    version (ByHand)
    {
        long total;
        foreach (n; 1 .. 5)
            if (n != divisor)
                total += n * weight;
        return total;
    }
    else
        return iota(1, 5).filter!(n => n != divisor).map!(n => long(n * weight)).sum;
}

void main()
{
    long total;
    foreach (i; 0 .. 6_000_000)
        total += score(i % 7, i % 13);
    printf("%lld\n", total);
}
