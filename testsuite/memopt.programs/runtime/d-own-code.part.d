module d_own_code_part;

import check;

extern (C) int remove(long* entry)
{
    keep(entry);
    return 0;
}
