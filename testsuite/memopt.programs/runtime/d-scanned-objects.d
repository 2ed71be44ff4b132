/// From GDC 13 on every object is scanned, even if its ClassInfo says that it has no pointers.
// needs: 13
module scanned_objects;

import check;
import core.memory : GC;
import core.sync.mutex : Mutex;

pragma(inline, false):

__gshared long finalized;

class Account
{
    long balance = 3;
    long doubled() { return 2 * balance; }
}

class Lock : Mutex
{
    this(Object owner) { super(owner); }
    ~this() { finalized++; }
}

class Mortal { ~this() { finalized++; } }

struct Any { void[16] bytes; }

class Box(Types...) { Types fields; }

__gshared Account[50] accounts;
__gshared Box!Any[50] boxes;

void fill()
{
    foreach (ref account; accounts)
        keep(cast(void*) new Lock(account = new Account));
    foreach (ref box; boxes)
    {
        box = new Box!Any;
        *cast(Object*) box.fields[0].bytes.ptr = new Mortal;
    }
}

long onlyLocal(long more)
{
    auto account = new Account; // remark: becomes a local
    account.balance += more;
    return account.doubled();
}

void main()
{
    fill();
    scribble();
    GC.collect();
    checkEqual(finalized, 0);
    checkPromotedAtBest(&onlyLocal, 4, 14);
}
