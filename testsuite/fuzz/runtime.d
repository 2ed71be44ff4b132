/// The part of generated D programs that is built without the plugin.
module runtime;

import check : scribble, survivingBytes;
import core.stdc.stdio : fflush, printf, stdout;
import core.sys.posix.sys.resource : rlimit, RLIMIT_CPU, setrlimit;
import core.sys.posix.sys.wait : wait;
import core.sys.posix.unistd : _exit, fork;
import core.thread : Fiber;
import hostile;

alias word = ulong;
struct Node { word value; Node* next; }
struct Big { word[12] v; }
struct Small { word a; ushort b; ubyte c; }

class Failure : Exception
{
    Node* node;
    this(Node* node) { super("failure"); this.node = node; }
}

// Threads that mark would not survive a fork.
static if (__VERSION__ >= 2087)
    extern (C) __gshared string[] rt_options = ["gcopt=parallel:0"];

private enum
{
    planted = 0x600D,
    loadBytes = 4000,
    manyLoads = 350,
    loadTurns = 5,
    rounds = 5,
    firstRoundWithFiber = 3,
    fiberBytes = 1 << 20,
    hostileMixes = 200, // In every other round; the rest runs at full speed.
    patience = 20, // In seconds of CPU time.
}

private alias Entry = word function(const long);

__gshared Node* shared_node;
__gshared Big shared_big;
__gshared word delegate(word) shared_action;
__gshared WeakLink shared_link;
private __gshared word digest, mixes;
private __gshared long bytesBeforeLoads;
private __gshared bool loadsHaveDied;
private __gshared Node* held;
private __gshared const(char)* firstHarm;
private __gshared Fiber fiber;

pragma(inline, false):

void mix(word value)
{
    digest = (digest ^ value) * 0x9E3779B1 + 1;
    if (++mixes == hostileMixes)
        beHostile(false);
    harass();
}

void hold(Node* node) { mix(held ? held.value : 0); held = node; }
Big* the_shared_big() { return &shared_big; }

void maybe_throw(word chance, Node* node)
{
    if ((chance + digest) % 11 == 0)
        throw new Failure(node);
}

/// Goes on with the program's other run, if it has one in a fiber.
void take_turns()
{
    if (Fiber.getThis())
        Fiber.yield();
    else if (fiber && fiber.state == Fiber.State.HOLD)
        fiber.call();
}

/// Adds `harm` to the program's output if it has happened.
void notice(const char* harm, bool hasHappened)
{
    if (hasHappened && !firstHarm)
        firstHarm = harm;
}

/// A large block, for a structure to hold.
void* new_load() { return new ubyte[loadBytes].ptr; }

/// Returns whether there is to be a further turn, which is to call count_loads.  It is noticed if
/// hundreds of loads survive each; a stale word seldom has that effect twice.
bool forget_loads(int turn)
{
    if (turn && loadsHaveDied)
        return false;
    notice("kept-alive", turn == loadTurns);
    beHostile(false);
    bytesBeforeLoads = survivingBytes();
    scribble();
    return turn < loadTurns;
}

void count_loads() { loadsHaveDied = survivingBytes() - bytesBeforeLoads < manyLoads * loadBytes; }

/// Puts the only pointer to a new node in `slot`; notices if that node has died.
void plant(Node** slot) { *slot = new Node(planted); }
/// ditto
void inspect(const Node* node) { notice("collected-early", node.value != planted); }

/// Makes an object that only shared_link knows of.
void plant_weakly() { linkWeakly(shared_link, new Object); }
bool is_linked() { return shared_link.target != 0; }

private void attempt(Entry entry, long depth)
{
    Node* thrown;
    try
        mix(entry(depth));
    catch (Failure failure)
        thrown = failure.node;
    scribble();
    foreach (node; [thrown, held, shared_node])
        mix(node ? node.value : 0);
    mix(shared_big.v[1] + (shared_action ? shared_action(1) : 0));
}

private void runRound(Entry entry, long round)
{
    mixes = 0;
    beHostile(round % 2 != 0);
    if (round >= firstRoundWithFiber)
        fiber = new Fiber({ attempt(entry, 1); }, fiberBytes);
    attempt(entry, round % 3);
    while (fiber && fiber.state == Fiber.State.HOLD)
        fiber.call();
}

/// Runs `entry` a few times, and prints what came of it.  Each program has a
/// process, so that a crash tells which it was.
void run_program(const char* name, Entry entry)
{
    if (fork() == 0)
    {
        auto limit = rlimit(patience, patience);
        setrlimit(RLIMIT_CPU, &limit);
        foreach (round; 0 .. rounds)
            runRound(entry, round);
        printf("%s %lx %s\n", name, digest, firstHarm ? firstHarm : "");
        fflush(stdout);
        _exit(0);
    }
    int status;
    if (wait(&status) < 0 || status)
        printf("%s 0 crash\n", name);
    fflush(stdout);
}
