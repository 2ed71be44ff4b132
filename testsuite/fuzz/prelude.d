/// What generated D programs call, for memopt to see through.
module prelude;

public import check : opaque;
public import core.stdc.errno : errno;
public import hostile, runtime;

class Shape
{
    Node* node;
    this(Node* node) { this.node = node; }
    word area() { return walk(node); }
}

class Keeper : Shape
{
    this(Node* node) { super(node); }
    override word area() { shared_node = node; return 1; }
}

struct View { Object owner; long* data; size_t length, stride; }

final class Window
{
    Object owner;
    long* data;
    this(Resource resource) { owner = resource; data = resource.data; }
}

/// Nothing sets it, which GCC learns late under -flto.
__gshared bool tracing;

Function disguised(Function)(Function target) { return cast(Function) opaque(cast(long) target); }
void check_data(const long* data) { notice("finalized-early", *data == spoiled); }
void check_errno(int wanted) { notice("errno-changed", errno != wanted); }
void unlock() { notice("allocator-under-lock", dropLock()); }
Node* follow(Node* node) { return node.next ? node.next : node; }
void set_next(Node* from, Node* to) { from.next = to; }
void set(word[] array, word index, word value) { array[index % $] = value; }

pragma(inline, false):

Node* new_node(word value, Node* next) { return new Node(value, next); }
Node* leaf(word value) { return new_node(value, null); }
word apply(word delegate(word) action) { return action(1) + 2 * action(2); }
void fill(Big* big, word first) { foreach (i, ref v; big.v) v = first + i; }
void reverse(Big* to, const Big* from) { foreach (i, ref v; to.v) v = from.v.ptr[11 - i]; }
word bump_and_total(const Big* big) { shared_big.v[2]++; return total(big); }
word same(const Big* a, const Big* b) { return (a is b) + a.v[1]; }
Big* first(Big* big) { return big; }
Big make_big(word first) { Big big; fill(&big, first); return big; }
word total(const Big* big) { return sum(big.v); }

void open_view(out View view, long value)
{
    auto resource = openResource(value);
    view.owner = resource;
    view.data = resource.data;
}

void fill_or_throw(Big* big, word first)
{
    fill(big, first);
    maybe_throw(first, null);
    big.v[1] = 0;
}

word sum(const word[] array)
{
    word all;
    foreach (item; array)
        all = all * 5 + item;
    return all;
}

word walk(const(Node)* node)
{
    word all;
    for (int i; node && i < 5; i++, node = node.next)
        all = all * 7 + node.value;
    return all;
}
