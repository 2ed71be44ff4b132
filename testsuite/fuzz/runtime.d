/// The part of generated D programs that is built without the plugin.
module runtime;

import core.stdc.stdio : fflush, printf, stdout;
import core.stdc.string : memset;

alias word = ulong;
struct Node { word value; Node* next; }
struct Big { word[12] v; }
struct Small { word a; ushort b; ubyte c; }

class Failure : Exception
{
    Node* node;
    this(Node* node) { super("failure"); this.node = node; }
}

__gshared Node* shared_node;
__gshared Big shared_big;
__gshared word delegate(word) shared_action;
private __gshared word digest;
private __gshared Node* kept;
private __gshared fill = &memset;

pragma(inline, false):

word opaque(word value) { return value; }
void mix(word value) { digest = (digest ^ value) * 0x9E3779B1 + 1; }
void keep(Node* node) { mix(kept ? kept.value : 0); kept = node; }
Big* the_shared_big() { return &shared_big; }

void maybe_throw(word chance, Node* node)
{
    if ((chance + digest) % 11 == 0)
        throw new Failure(node);
}

private void look_around(Node* thrown)
{
    ubyte[8192] junk = void;
    fill(junk.ptr, 0x5A, junk.length);
    foreach (node; [thrown, kept, shared_node])
        mix(node ? node.value : 0);
    mix(shared_big.v[1] + (shared_action ? shared_action(1) : 0));
}

/// Runs `entry` a few times, and prints what came of it.
void run_program(const char* name, word function(const long) entry)
{
    digest = 0;
    kept = shared_node = null;
    shared_big = Big.init;
    shared_action = null;
    foreach (round; 0 .. 6)
    {
        Node* thrown;
        try
            mix(entry(round % 3));
        catch (Failure failure)
            thrown = failure.node;
        look_around(thrown);
    }
    printf("%s %lx\n", name, digest);
    fflush(stdout);
}
