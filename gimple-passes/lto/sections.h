/* The facts of a unit's functions, from its object file to the whole-program
   analysis (WPA) of link-time optimization, which has no bodies to read.  */

#ifndef MEMOPT_LTO_SECTIONS_H
#define MEMOPT_LTO_SECTIONS_H

#include "escape/translate/program.h"

/* At compile time: translate every function, and later write the result.  */
void collect_object_facts (void);
void write_object_facts (void);

/* At link time: read the facts of every object that has some.  */
void read_object_facts (void);

/* Return the solved program of all the functions that have facts.  */
struct program *solve_whole_program (void);

#endif
