/* Which languages memopt has been tested with.  */

#ifndef MEMOPT_IR_FRONT_ENDS_H
#define MEMOPT_IR_FRONT_ENDS_H

#include "ir/gcc.h"

/* Whether that of the front end that is running is one.  */
bool is_front_end_tested (void);

/* At link time: keep memopt out of the functions of the others.  */
void leave_other_languages_alone (void);

#endif
