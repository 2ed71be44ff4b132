/// The collector sees what it saw: fields that nothing reads, and locals in memory.
// flags: -foptimize-sibling-calls
module owners;

import check;
import hostile;

final class View
{
    Resource owner;
    long* data;
    bool isDone;

    this(long value)
    {
        owner = openResource(value);
        data = owner.data;
    }
}

struct Lease { Resource owner; long* data; long[2] more; }
struct Plain { double[4] numbers; }

pragma(inline, false):

long fieldIsNeverRead(long value)
{
    auto view = new View(value); // remark: becomes a local
    harass();
    return *view.data;
}

long onlyWrittenAfterwards(long value)
{
    auto view = new View(value); // remark: becomes a local
    const data = view.data;
    harass();
    value = *data;
    view.isDone = true;
    return value;
}

void open(out Lease lease, long value)
{
    lease.owner = openResource(value);
    lease.data = lease.owner.data;
}

void open(out Plain plain, long value) { plain.numbers[] = value; }

long readLater(ref long[4] scratch, const long* data)
{
    scratch[] = opaque(0);
    return data[opaque(0)] + scratch[opaque(1)];
}

long readLater(const long* data)
{
    harass();
    return *data;
}

long localOutlastsItsUse(long value)
{
    Lease lease; // remark: 'lease' lives to the end of its scope: it, or another local, may be all that keeps
    open(lease, value);
    const data = lease.data;
    long[4] scratch;
    return readLater(scratch, data);
}

long localWithNoPointer(long value)
{
    Plain plain; open(plain, value); // remark: 'plain' dies at its last use
    const number = cast(long) plain.numbers[opaque(2)];
    long[4] scratch;
    return readLater(scratch, &number);
}

__gshared Lease current;

long* dataOf(const Lease* leases, long index) { return cast(long*) leases[index].data; }

long copyOutlastsItsSource(Lease* source, long index)
{
    const Lease copy = *source; // remark: may be all that keeps an object
    const data = dataOf(&copy, index);
    *source = Lease.init;
    return readLater(data) + 1;
}

void attach(ref View view, long value) { view = new View(value); }

long heldByALocal(long value)
{
    View[4] views;
    attach(views[opaque(1)], value);
    const data = views[opaque(1)].data;
    auto other = new long[opaque(4)];
    return readLater(data) + other[opaque(0)];
}

class Reader
{
    Reader next;
    pragma(inline) long read(ref Lease lease)
    {
        harass();
        return *lease.data;
    }
}

/// Resolving the call would let GCC take the local apart.
long passedToAMethod(long value)
{
    Lease lease;
    lease.owner = openResource(value);
    lease.data = lease.owner.data;
    return new Reader().read(lease); // remark: has its class made known
}

struct Cursor { Lease* lease; long steps; }

long glance(ref Lease lease, long steps)
{
    auto cursor = new Cursor(&lease, steps);
    return cursor.steps + (cursor.lease.data is null);
}

/// If GCC learnt that the local no longer escapes in glance, the last call would be a tail call.
long lentToACallee(long value)
{
    Lease lease;
    open(lease, value);
    return readLater(lease.data + glance(lease, 0));
}

long readWhileUnwinding(long value, long[] none)
{
    auto view = new View(value);
    try
        return none[0];
    catch (Error)
        return *view.data;
}

long inRawStorage(long value)
{
    long[8] raw = void;
    open(*cast(Lease*) raw.ptr, value);
    const data = cast(long*) raw[1];
    long[4] scratch;
    return readLater(scratch, data);
}

struct Report { Resource source; long total; }

// GDC fills an array literal by a copy, which GCC does in integers.
long storedAfterwards(bool isRead)(long value)
{
    auto source = openResource(value);
    const total = readLater(source.data);
    auto reports = [Report(source, total)];
    if (isRead && total > 3)
        reports[0].total *= 2;
    return isRead ? reports[0].total : total * reports.length;
}

struct Box { void[size_t.sizeof] raw; long total; }

long storedAsAnInteger(long value)
{
    auto source = openResource(value);
    const total = readLater(source.data);
    auto box = new Box;
    *cast(size_t*) box.raw.ptr = cast(size_t) cast(void*) source;
    box.total = total;
    return box.total;
}

Box* boxed(long value)
{
    auto box = new Box;
    *cast(Resource*) box.raw.ptr = openResource(value);
    return box;
}

long copiedAsRawStorage(Box* function(long) make, long value)
{
    auto box = make(value);
    const total = readLater((*cast(Resource*) box.raw.ptr).data);
    auto copy = new Box;
    *copy = *box;
    copy.total = total;
    return copy.total;
}

size_t handleOf(long value) { return cast(size_t) cast(void*) openResource(value); }

long givenAsAnInteger(size_t function(long) make, long value)
{
    const handle = make(value);
    const total = readLater((cast(Resource) cast(void*) handle).data);
    auto box = new Box;
    *cast(size_t*) box.raw.ptr = handle;
    box.total = total;
    return box.total;
}

__gshared makeBox = &boxed;
__gshared makeHandle = &handleOf;

void main()
{
    beHostile(true);
    checkEqual(fieldIsNeverRead(opaque(1)), 1);
    checkEqual(onlyWrittenAfterwards(opaque(2)), 2);
    checkEqual(localOutlastsItsUse(opaque(3)), 3);
    checkEqual(localWithNoPointer(opaque(4)), 4);
    open(current, 5);
    scribble();
    checkEqual(copyOutlastsItsSource(cast(Lease*) opaque(cast(long) &current), opaque(0)), 6);
    checkEqual(heldByALocal(opaque(6)), 6);
    checkEqual(passedToAMethod(opaque(7)), 7);
    checkEqual(lentToACallee(opaque(9)), 9);
    checkEqual(readWhileUnwinding(opaque(10), null), 10);
    checkEqual(inRawStorage(opaque(8)), 8);
    checkEqual(storedAfterwards!false(opaque(11)), 11);
    checkEqual(storedAfterwards!true(opaque(12)), 24);
    checkEqual(storedAsAnInteger(opaque(13)), 13);
    checkEqual(copiedAsRawStorage(makeBox, opaque(14)), 14);
    checkEqual(givenAsAnInteger(makeHandle, opaque(15)), 15);
    beHostile(false);
}
