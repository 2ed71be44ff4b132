/// Value objects as classes: each operation makes a new one.
module money;

import core.stdc.stdio : printf;

version (ByHand)
{
    struct Money { mixin Amount; }
    alias make = Money;
}
else
{
    final class Money { mixin Amount; }
    Money make(long cents, int currency) { return new Money(cents, currency); }
}

mixin template Amount()
{
    long cents;
    int currency;
    this(long cents, int currency) { this.cents = cents; this.currency = currency; }
    Money plus(const Money other) const { return make(cents + other.cents, currency); }
    pragma(inline, false) Money percent(int rate) const { return make(cents * rate / 100, currency); }
}

pragma(inline, false) long gross(long cents, int discount)
{
    const net = make(cents, 1).percent(100 - discount);
    return net.plus(net.percent(19)).plus(make(499, 1)).cents;
}

void main()
{
    long total;
    foreach (i; 0 .. 2_000_000)
        total += gross(i % 10_000, i % 30);
    printf("%lld\n", total);
}
