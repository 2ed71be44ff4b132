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

/// Each dead element of the window holds its resource, until the region stops.
long slidesAWindow(long n)
{
    auto large = new string[cast(size_t) opaque(20_000)]; // remark: in a chunk
    Resource[] window;
    const before = Resource.finalized;
    foreach (i; 0 .. n)
    {
        window ~= openResource();
        if (window.length > 4)
            window = window[1 .. $];
        if (i % 100 == 99)
            GC.collect();
    }
    return n - (Resource.finalized - before) + large[cast(size_t) opaque(5)].length
        + (window[0] is null);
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

struct Point
{
    long x, y;
}

__gshared Point* farthest;

/// What the second allocation throws must pass the chunk's cleanup, so it is not put off.
long escapesBesideAChunk(long n)
{
    auto scratch = new long[cast(size_t) opaque(900)]; // remark: goes on in a chunk
    auto point = new Point; // never: cold
    point.x = n;
    if (n == 7)
        farthest = point;
    return point.x + scratch[cast(size_t) opaque(5)];
}

long escapesAfterAChunk(long n)
{
    auto scratch = new long[cast(size_t) opaque(900)]; // remark: goes on in a chunk
    n += opaque(scratch[cast(size_t) opaque(5)]);
    auto point = new Point; // remark: until it escapes
    point.x = n;
    if (n == 7)
        farthest = point;
    return point.x;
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
    *second = 7;
    if (const room = GC.extend(first, 1, 4096))
        first[0 .. room - 1024] = 1;
    return second[opaque(0)];
}

void checkWarm(long function(long) subject, long argument, long wanted, int line = __LINE__)
{
    foreach (round; 0 .. 3)
        checkEqual(subject(argument), wanted, "the result", line);
    static if (__VERSION__ >= 2100) // An older druntime does not count its collections, so it gets no chunks.
        checkPromoted(subject, argument, wanted, line);
}

void main()
{
    checkEqual(extended(opaque(50_000)), 7);
    checkWarm(&appended, 20_000, 29_999);
    checkOnHeap(&appendedAndKept, 2000, 2000);

    checkEqual(holdsOwners(opaque(400)), 0);
    // The chunk is in the cache by now, and keeps none of them.
    scribble();
    GC.collect();
    checkEqual(Resource.finalized > 300, true);

    checkEqual(slidesAWindow(opaque(6000)) < 3000, true);

    failure = new Exception("as planned"); // remark: described in druntime or Phobos
    foreach (i; 0 .. 20)
        try
            throwsPast(1);
        catch (Exception)
            continue;
    checkWarm(&throwsPast, 0, 2);
    foreach (subject; [&escapesBesideAChunk, &escapesAfterAChunk])
    {
        farthest = null;
        checkEqual(subject(opaque(7)) + subject(opaque(3)), 10);
        checkEqual(farthest.x, 7);
    }
    checkFibers();
    foreach (round; 0 .. 4)
        checkEqual(rowsSurvive(opaque(5)), 30);
    beHostile(true);
    checkEqual(appended(opaque(3000)), 4499);
}
