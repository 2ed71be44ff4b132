/// Chunks from D's collector: arrays that grow, owners, exceptions and fibers.
module spill;

import check;
import core.memory : GC;
import core.thread : Fiber, Thread;
import hostile : beHostile;

pragma(inline, false):

long appended(long n)
{
    int[] numbers;
    foreach (i; 0 .. n)
        numbers ~= cast(int) i; // remark: goes on in a chunk
    return numbers[opaque(n - 1)] + numbers[cast(size_t) n / 2];
}

long appendedAndKept(long n)
{
    int[] numbers;
    foreach (i; 0 .. n)
        numbers ~= cast(int) i; // never: spill
    keep(numbers.ptr);
    return numbers.length;
}

final class Resource
{
    __gshared long finalized;
    ~this() { finalized++; }
}

Resource openResource()
{
    auto resource = new Resource;
    keep(cast(void*) resource);
    keep(null);
    return resource;
}

long holdsOwners(long n)
{
    auto owners = new Resource[cast(size_t) n]; // remark: goes on in a chunk
    foreach (ref owner; owners)
        owner = openResource();
    scribble();
    GC.collect();
    return Resource.finalized + (owners[cast(size_t) opaque(0)] is null);
}

/// Several chunks that are not scanned, in one region and then in the cache.
long rowsSurvive(long depth)
{
    auto row = new long[cast(size_t) opaque(300 << depth)]; // remark: goes on in a chunk
    row[] = depth;
    const below = depth ? rowsSurvive(depth - 1) : 0;
    GC.collect();
    foreach (i; 0 .. 8)
        keep(new long[300 << i].ptr);
    return opaque(below + row[0] + row[$ - 1]);
}

__gshared Exception failure;

void failIf(long condition)
{
    if (condition)
        throw failure;
}

long throwsPast(long fails)
{
    auto scratch = new long[cast(size_t) opaque(100_000)]; // remark: goes on in a chunk
    scratch[cast(size_t) opaque(5)] = 2;
    failIf(fails);
    return scratch[5];
}

void yieldWhileInUse(long mark)
{
    auto scratch = new long[cast(size_t) opaque(900)]; // remark: goes on in a chunk
    scratch[] = mark;
    Fiber.yield();
    foreach (number; scratch)
        checkEqual(number, mark);
}

void checkFibers()
{
    auto first = new Fiber({ foreach (mark; 0 .. 9) yieldWhileInUse(mark); }, size_t(1 << 16));
    auto second = new Fiber({ foreach (mark; 0 .. 9) yieldWhileInUse(-mark); }, size_t(1 << 16));
    foreach (i; 0 .. 10)
    {
        first.call();
        new Thread({ second.call(); GC.collect(); }).start().join();
    }
}

/// Extending a block must not extend the chunk that it is in.
long extended(long size)
{
    auto first = cast(ubyte*) GC.malloc(cast(size_t) size, GC.BlkAttr.NO_SCAN); // remark: in a chunk
    auto second = cast(ubyte*) GC.malloc(2000, GC.BlkAttr.NO_SCAN);
    second[opaque(0)] = 7;
    if (const room = GC.extend(first, 1, 4096))
        first[0 .. room - 1024] = 1;
    return second[opaque(0)] + first[opaque(0)] * opaque(0);
}

void checkWarm(long function(long) subject, long argument, long wanted, int line = __LINE__)
{
    foreach (round; 0 .. 12)
        checkEqual(subject(argument), wanted, "the result", line);
    checkPromoted(subject, argument, wanted, line);
}

void main()
{
    checkWarm(&appended, 20_000, 29_999);
    checkOnHeap(&appendedAndKept, 2000, 2000);

    checkEqual(holdsOwners(opaque(400)), 0);
    // The chunk is in the cache by now, and keeps none of them.
    scribble();
    GC.collect();
    checkEqual(Resource.finalized > 300, true);

    failure = new Exception("as planned"); // remark: described in druntime or Phobos
    foreach (i; 0 .. 20)
        try
            throwsPast(1);
        catch (Exception)
            continue;
    checkWarm(&throwsPast, 0, 2);
    checkEqual(extended(opaque(50_000)), 7);
    checkFibers();
    foreach (round; 0 .. 4)
        checkEqual(rowsSurvive(opaque(5)), 30);
    beHostile(true);
    checkEqual(appended(opaque(3000)), 4499);
}
