/// A collector that does the worst that it may, for tests with one thread.  This
/// module is built without the plugin.
///
/// While it is on, it collects at each call of the collector's allocators, and of
/// opaque, keep and kept.  It first wipes the dead stack, and then overwrites the
/// blocks that have died; in GDC 11, only two words of most small ones.  Each call
/// of an allocator, a free included, changes errno.
///
/// A stale word may keep any block alive, and any allocation may be left out.  So
/// check that nothing has happened too early, never that it has by now.
module hostile;

import core.memory : GC;
import core.stdc.errno : ENOMEM, errno;
import core.stdc.string : memset;

static if (__VERSION__ < 2087)
    import gc.gcinterface : Collector = GC;
else
    import core.gc.gcinterface : Collector = GC;

pragma(inline, false):

void beHostile(bool hostile)
{
    if (hostile == isHostile)
        return;
    // Every collection must be ours, to keep `watched` true.
    hostile ? GC.disable() : GC.enable();
    auto table = cast(void***) cast(void*) gc_getProxy();
    *table = hostile ? hooked(*table) : stockMethods;
    watchedCount = 0;
    isHostile = hostile;
}

/// What an opaque call does: collect, if hostile and not under the lock.  It leaves
/// errno alone.
void harass() nothrow @nogc
{
    if (!isHostile || isCollecting || isLocked)
        return;
    const error = errno;
    wipe();
    (cast(void function() nothrow @nogc) &GC.collect)();
    wipe();
    errno = error;
}

enum spoiled = -1;

/// Its destructor sets `*data` to `spoiled`.  A pointer to the data does not keep
/// the resource alive.
final class Resource
{
    long* data;

    ~this()
    {
        isViolated |= isLocked;
        *data = spoiled;
        GC.removeRoot(data);
    }
}

Resource openResource(long value) nothrow
{
    auto data = new long(value);
    GC.addRoot(data);
    auto resource = new Resource;
    resource.data = data;
    return resource;
}

/// `target` is zero once the object has died.  A link must be static.
struct WeakLink
{
    size_t target;

    pragma(inline, false) private void clear(Object dead)
    {
        if (target == hidden(cast(void*) dead))
            target = 0;
    }
}

void linkWeakly(ref WeakLink link, Object object)
{
    link.target = hidden(cast(void*) object);
    rt_attachDisposeEvent(object, &link.clear);
}

/// Sets errno to `code`, which no allocator does unless it is ENOMEM, and returns -1.
int failWith(int code) nothrow @nogc
{
    errno = code;
    return -1;
}

/// A lock that allocators and destructors need.  dropLock returns whether one of
/// them has run under it, and so would have hung.
void takeLock() nothrow @nogc
{
    isLocked = true;
    isViolated = false;
}

/// ditto
bool dropLock() nothrow @nogc
{
    isLocked = false;
    return isViolated;
}

private:

extern (C) Collector gc_getProxy() nothrow;
alias DisposeEvent = void delegate(Object);
extern (C) void rt_attachDisposeEvent(Object, DisposeEvent);

enum junk = 0x5A;
struct Block { size_t address, size; }

__gshared
{
    bool isHostile, isCollecting, isLocked, isViolated;
    Block[1024] watched; // Further blocks are not overwritten.
    size_t watchedCount;
    void** stockMethods;
    void*[1 + __traits(allMembers, Collector).length] hookedMethods;
    auto fill = &memset;
}

size_t hidden(const void* block) nothrow @nogc { return ~cast(size_t) block; }

// A default fiber has 16 KiB.
void wipe() nothrow @nogc
{
    ubyte[4096] dead = void;
    fill(dead.ptr, junk, dead.length);
}

void watch(void* block)
{
    if (block && watchedCount < watched.length)
        watched[watchedCount++] = Block(hidden(block), GC.sizeOf(block));
}

void forget(const void* block)
{
    foreach_reverse (i; 0 .. watchedCount)
        if (watched[i].address == hidden(block))
            watched[i] = watched[--watchedCount];
}

void spoilTheDead()
{
    foreach_reverse (i; 0 .. watchedCount)
    {
        auto block = cast(void*) ~watched[i].address;
        if (GC.addrOf(block))
            continue;
        fill(block, junk, watched[i].size);
        watched[i] = watched[--watchedCount];
    }
}

// The collector's interface differs by release, so its methods are replaced in a
// copy of its virtual table.
enum indexOf(string method) = __traits(getVirtualIndex, __traits(getMember, Collector, method));

void** hooked(void** methods)
{
    stockMethods = methods;
    hookedMethods[] = methods[0 .. hookedMethods.length];
    hookedMethods[indexOf!"collect"] = &collect;
    hookedMethods[indexOf!"malloc"] = &allocate!("malloc", void*);
    hookedMethods[indexOf!"calloc"] = &allocate!("calloc", void*);
    hookedMethods[indexOf!"qalloc"] = &allocate!("qalloc", GC.BlkInfo);
    hookedMethods[indexOf!"realloc"] = &reallocate;
    hookedMethods[indexOf!"extend"] = &extend;
    hookedMethods[indexOf!"free"] = &release;
    return hookedMethods.ptr;
}

Result callStock(string method, Result, Arguments...)(Arguments arguments)
{
    return (cast(Result function(Arguments)) stockMethods[indexOf!method])(arguments);
}

Result callAllocator(string method, Result, Arguments...)(Arguments arguments)
{
    isViolated |= isLocked;
    harass();
    scope (exit) errno = ENOMEM;
    return callStock!(method, Result)(arguments);
}

void collect(void* self)
{
    isCollecting = true;
    callStock!("collect", void)(self);
    spoilTheDead();
    isCollecting = false;
}

Result allocate(string method, Result)(void* self, size_t size, uint bits, void* type)
{
    auto result = callAllocator!(method, Result)(self, size, bits, type);
    static if (is(Result == void*))
        watch(result);
    else
        watch(result.base);
    return result;
}

void* reallocate(void* self, void* block, size_t size, uint bits, void* type)
{
    forget(block);
    auto result = callAllocator!("realloc", void*)(self, block, size, bits, type);
    watch(result);
    return result;
}

size_t extend(void* self, void* block, size_t least, size_t most, void* type)
{
    return callAllocator!("extend", size_t)(self, block, least, most, type);
}

// The collector ignores a free by a destructor.
void release(void* self, void* block)
{
    if (isCollecting)
        return;
    forget(block);
    fill(block, junk, GC.sizeOf(block));
    callAllocator!("free", void)(self, block);
}
