module remote;

final class Remote
{
    long value;
    this(long value) { this.value = value; }
    pragma(inline, false) Remote twice() { return new Remote(value * 2); }
}
