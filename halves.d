int fold(T)(const(T)[] v)
{
    return v.length < 2 ? (v.length ? v[0] : 0) : fold(v[0 .. $ / 2]) * 3 + fold(v[$ / 2 .. $]);
}
int other(const(int)[] v) { return fold(v); }
