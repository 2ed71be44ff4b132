/// Loops over the characters of a string.
// needs: 12
module decoding;

import check;

pragma(inline, false):

long decoded(long limit)
{
    string text;
    foreach (i, dchar each; "aö€\U0001F600z") // remark: has its loop spelled out
    {
        if (i > limit)
            break;
        text ~= each;
    }
    return text.length;
}

long mayBeInvalid(long last)
{
    char[5] text = "abcde";
    text[4] = cast(char) last;
    long sum;
    foreach (dchar each; text[])
        sum += each;
    return sum;
}

long backwards(long limit)
{
    long sum;
    foreach_reverse (dchar each; "aö€"[0 .. cast(size_t) limit]) // never: expose
        sum = sum * 1000 + each;
    return sum;
}

void main()
{
    checkPromotedAtBest(&decoded, 6, 10);
    checkEqual(decoded(opaque(99)) + mayBeInvalid(opaque(6)), 411);
    checkEqual(backwards(opaque(3)), 246_097);
    try
        checkEqual(mayBeInvalid(opaque(0xC3)), -1);
    catch (Exception)
        opaque(0);
}
