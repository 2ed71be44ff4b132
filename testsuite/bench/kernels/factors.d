/// A list of prime factors, made by appending.
module factors;

import core.stdc.stdio : printf;

pragma(inline, false) uint middleFactor(uint number)
{
    version (ByHand)
    {
        uint[32] found = void;
        size_t length;
    }
    else
        uint[] found;
    static foreach (prime; [2, 3, 5, 7])
        for (; number % prime == 0; number /= prime)
            version (ByHand)
                found[length++] = prime;
            else
                found ~= prime;
    version (ByHand)
        return length ? found[length / 2] : number;
    else
        return found.length ? found[$ / 2] : number;
}

void main()
{
    ulong total;
    foreach (number; 1 .. 3_000_000)
        total += middleFactor(number);
    printf("%llu\n", total);
}
