/// Phobos's templates, which are weak symbols; and fibers, which have small stacks.
module phobos;

import check;
import core.thread : Fiber;
import std.algorithm.iteration : filter, map, sum;
import std.array : appender;
import std.range : iota;

pragma(inline, false):

long pipeline(long factor)
{
    return iota(6L).filter!(x => x % factor == 0).map!(x => x * factor).sum;
}

long appenderDiesWhole(long n)
{
    auto numbers = appender!(immutable(long)[]);
    foreach (i; 0 .. n)
        numbers.put(i);
    return numbers.data[$ - 1] + numbers.capacity;
}

long appenderHandsOnItsData(long n)
{
    auto numbers = appender!(immutable(long)[]);
    foreach (i; 0 .. n)
        numbers.put(i);
    keep(numbers.data.ptr);
    return 0;
}

long layer(int depth)(long i)
{
    auto a = new long[100], b = new long[100], c = new long[100];
    a[opaque(i)] = b[opaque(i)] = c[opaque(i)] = 1;
    static if (depth)
        return layer!(depth - 1)(i) + a[i] + b[i] + c[i];
    else
    {
        Fiber.yield();
        return a[i];
    }
}

void main()
{
    import core.memory : GC;

    GC.free(GC.malloc(1));
    checkPromoted(&pipeline, 2, 12);
    // Its data may stay, if GCC leaves the appender in the frame of a nested function.
    const before = allocated;
    checkEqual(appenderDiesWhole(opaque(5)), 4 + 8);
    version (Promoting)
        checkEqual(allocated - before <= 32, true);
    checkOnHeap(&appenderHandsOnItsData, 5, 0);
    checkEqual((cast(long*) kept)[4], 4);

    // Without the budget these frames would take more than the fiber has.
    static long result;
    auto fiber = new Fiber(function() { result = layer!15(3); }, 32 * 1024);
    fiber.call();
    GC.collect();
    fiber.call();
    checkEqual(result, 46);
}
