import halves;
int main(string[] args)
{
    auto v = new int[args.length + 5];
    v[1] = 2;
    return fold(v) + other(null) == 0;
}
