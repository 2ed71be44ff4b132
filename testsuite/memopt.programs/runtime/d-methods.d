/// Virtual calls whose arguments are made for them.
module methods;

import check;
import gcc.attributes : always_inline;

pragma(inline, false):

class Parser
{
    long token = 4;

    long at(const long[] any)
    {
        return any[0] + (any[$ - 1] == token);
    }

    long either(const long[] any) { return any[0]; }
}

class Other : Parser
{
    override long either(const long[] any) { return -any[0]; }
}

__gshared Parser parser;

long literal(long i)
{
    return 2 * parser.at([i, 4]); // remark: goes straight to its likely method
}

long overridden(long i)
{
    return 2 * parser.either([i, 4]); // remark: goes straight to its likely method
}

long failIfOdd(long i)
{
    if (i & 1)
        throw new Exception("odd");
    return i;
}

@always_inline pragma(inline, true) long orElseNine(long i)
{
    try
        return failIfOdd(i);
    catch (Exception)
        return 9;
}

long withAHandlerInBetween(long i)
{
    return 2 * parser.at([orElseNine(i), 4]); // never: method
}

class Gauge
{
    long measure(string text) { return text.length; }

    @always_inline long countDown(long[] left)
    {
        return left[0] ? countDown([left[0] - 1]) + 1 : 0; // never: method
    }

    pragma(inline) void spread(long[] any)
    {
        long[25] scratch = any[0];
        keep(scratch.ptr);
    }
}

long cannotThrow(Gauge gauge, string text)
{
    try
        return gauge.measure(text ~ "x" ~ text);
    catch (Exception)
        return -1;
}

long recursive(Gauge gauge, long depth)
{
    if (!depth)
        return 0;
    gauge.spread([depth, 1]); // remark: goes straight to its likely method
    return opaque(recursive(gauge, depth - 1)) + 1;
}

__gshared const(long)[] last;

/// Stands for an override in another unit, which keeps its argument.
long keeps(Parser, const long[] any)
{
    scope (exit) last = any;
    return last ? last[0] : 0;
}

void overrideUnseen(Parser object)
{
    auto table = typeid(Parser).vtbl.dup;
    table[__traits(getVirtualIndex, Parser.at)] = &keeps;
    *cast(void***) cast(void*) object = table.ptr;
}

void main()
{
    auto gauge = new Gauge;
    checkEqual(cannotThrow(gauge, "ab") + gauge.countDown([3]), 8);
    checkEqual(recursive(gauge, opaque(60_000)), 60_000);
    parser = new Parser;
    checkPromotedAtBest(&literal, 3, 8);
    checkPromotedAtBest(&overridden, 3, 6);
    checkEqual(withAHandlerInBetween(opaque(2)) + withAHandlerInBetween(opaque(3)), 6 + 20);
    overrideUnseen(parser);
    checkOnHeap(&literal, 5, 0);
    checkOnHeap(&literal, 7, 10);
}
