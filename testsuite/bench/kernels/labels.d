/// Strings that are joined and appended to, and then only looked at.
module labels;

import core.stdc.stdio : printf;

immutable string[4] names = ["north", "east", "south", "west"];

pragma(inline, false) size_t hash(const char[] text)
{
    return text.length * 31 + text[$ / 2] + text[$ - 1];
}

pragma(inline, false) size_t route(uint choice)
{
    const from = names[choice % 4], to = names[choice / 4 % 4];
    version (ByHand)
    {
        char[16] buffer = void;
        size_t length;
        static foreach (part; ["from", `"-"`, "to"])
        {
            buffer[length .. length + mixin(part).length] = mixin(part);
            length += mixin(part).length;
        }
        buffer[length] = cast(char)('0' + choice % 10);
        return hash(buffer[0 .. length]) + hash(buffer[0 .. length + 1]);
    }
    else
    {
        const label = from ~ "-" ~ to;
        return hash(label) + hash(label ~ cast(char)('0' + choice % 10));
    }
}

void main()
{
    size_t total;
    foreach (i; 0 .. 2_500_000)
        total += route(i);
    printf("%zu\n", total);
}
