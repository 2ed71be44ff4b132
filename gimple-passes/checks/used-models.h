/* Telling the user which of their models are of use.  */

#ifndef MEMOPT_CHECKS_USED_MODELS_H
#define MEMOPT_CHECKS_USED_MODELS_H

#include "models/registry.h"

/* Note each call of the current function that narrowly misses a model.  */
void check_use_of_models (void);

/* Put in the report whether each model has matched a call of the unit.  */
void record_use_of_models (void);

#endif
