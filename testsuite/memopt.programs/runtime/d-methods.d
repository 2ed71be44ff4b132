/// Virtual calls whose arguments are made for them.
module methods;

import check;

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
    return 2 * parser.either([i, 4]); // never: method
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
    parser = new Parser;
    checkPromotedAtBest(&literal, 3, 8);
    checkOnHeap(&overridden, 3, 6);
    overrideUnseen(parser);
    checkOnHeap(&literal, 5, 0);
    checkOnHeap(&literal, 7, 10);
}
