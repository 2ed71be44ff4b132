/// Follows a planet, with vectors as class objects and a small array a step.
import core.memory : GC;
import core.stdc.stdio : printf;

final class Vector
{
    double x, y;
    this(double x, double y) { this.x = x; this.y = y; }
    pragma(inline, false) Vector times(double k) const { return new Vector(x * k, y * k); }
    double square() const { return x * x + y * y; }
}

void main()
{
    double x = 1, y = 0, vx = 0, vy = 1;
    foreach (step; 0 .. 3_000_000)
    {
        const place = new Vector(x, y);
        const pull = place.times(-0.001 / place.square);
        const speed = [vx + pull.x, vy + pull.y];
        vx = speed[0], vy = speed[1];
        x += vx * 0.001, y += vy * 0.001;
    }
    printf("at %.3f, %.3f; %llu bytes allocated\n", x, y, GC.allocatedInCurrentThread);
}
