module direct_part;

extern (C) void* stock_untyped(size_t n) { return new void[n].ptr; }
