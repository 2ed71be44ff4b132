/// Ways to use the heap in which a region could cost more than it saves.  The arguments are those
/// of extremes.c.
module extremes;

import core.stdc.stdio : printf;
import core.sync.barrier : Barrier;
import core.thread : ThreadGroup;
import std.conv : to;

enum work = 1 << 20;
__gshared char[work] text = 0;

pragma(inline, false):

long scratch(long size)
{
    auto copy = new char[size];
    foreach (i, ref c; copy)
        c = text[i];
    return copy[size / 2] + 1;
}

struct Node
{
    Node* next;
    long value;
}

long list(long size)
{
    Node* head;
    foreach (i; 0 .. size)
        head = new Node(head, i);
    long sum;
    for (; head; head = head.next)
        sum += head.value;
    return sum;
}

long queue(long size)
{
    long[] waiting = [0L];
    foreach (i; 0 .. size)
    {
        waiting ~= i;
        waiting = waiting[1 .. $];
    }
    return waiting[0];
}

long growing(long size)
{
    int[] odd, even;
    foreach (i; 0 .. cast(int) size)
    {
        odd ~= i;
        even ~= i;
    }
    return odd[size / 2] + even[$ - 1];
}

long buckets(long size)
{
    int[][4] rows;
    foreach (i; 0 .. cast(int) size)
        rows[i & 3] ~= i;
    return rows[0][$ - 1];
}

void main(string[] words)
{
    auto pattern = ["scratch": &scratch, "list": &list, "queue": &queue, "growing": &growing,
        "buckets": &buckets][words[1]];
    const size = words[2].to!long, threads = words[3].to!uint;
    auto end = new Barrier(threads);
    auto group = new ThreadGroup;
    __gshared long last;
    foreach (thread; 0 .. threads)
        group.create({
            long sum;
            foreach (i; 0 .. work / size / threads + 1)
                sum += pattern(size);
            end.wait();
            last = sum;
        });
    group.joinAll();
    printf("%lld\n", last);
}
