/* Arithmetic on displacements and sets of fields.  */

#include "escape/solve/fields.h"

#include <stdlib.h>

static unsigned
common_divisor (unsigned a, unsigned b)
{
  while (b)
    {
      unsigned rest = a % b;
      a = b;
      b = rest;
    }
  return a;
}

struct displacement
displacement_of (int64_t offset, uint64_t stride)
{
  if (!offset && !stride)
    return (struct displacement){ 0, FIELD_PERIOD, 0 };
  int64_t step = common_divisor (FIELD_PERIOD, stride % FIELD_PERIOD);
  return (struct displacement){ (offset % step + step) % step, step, 0 };
}

static struct displacement
with_span (struct displacement at, unsigned span)
{
  at.span = span;
  return at;
}

struct displacement
displacement_into (int64_t offset, unsigned span)
{
  return with_span (displacement_of (offset, 0), span);
}

struct displacement
displacement_add (struct displacement a, struct displacement b)
{
  if (a.span || displacement_is_none (b))
    return a;
  return with_span (displacement_of (a.offset + b.offset,
                                     common_divisor (a.stride, b.stride)),
                    b.span);
}

struct displacement
displacement_join (struct displacement a, struct displacement b)
{
  if (displacement_equal (a, b))
    return a;
  if (a.span != b.span)
    return ANY_DISPLACEMENT;
  unsigned stride = common_divisor (a.stride, b.stride);
  return with_span (
      displacement_of (a.offset,
                       common_divisor (stride, abs (a.offset - b.offset))),
      a.span);
}

static field_set
rotate (field_set fields, unsigned count)
{
  count %= FIELD_COUNT;
  return (fields << count | fields >> (FIELD_COUNT - count)) & ALL_FIELDS;
}

field_set
fields_of (int64_t offset, uint64_t size)
{
  if (size == 0)
    return 0;
  if (size >= FIELD_PERIOD)
    return ALL_FIELDS;
  unsigned start = displacement_of (offset, 0).offset;
  unsigned count = (start % FIELD_BYTES + size - 1) / FIELD_BYTES + 1;
  return rotate (((field_set)1 << count) - 1, start / FIELD_BYTES);
}

field_set
fields_displace (field_set fields, struct displacement at)
{
  if (fields && at.stride <= FIELD_BYTES)
    return ALL_FIELDS;
  if (fields && at.span)
    fields = fields_of (0, at.span);
  if (!at.offset && at.stride == FIELD_PERIOD)
    return fields;
  /* After FIELD_BYTES strides, the shifts repeat within a field.  */
  unsigned period
      = at.stride % FIELD_BYTES ? at.stride * FIELD_BYTES : at.stride;
  field_set touched = 0;
  for (unsigned shift = at.offset; shift < period; shift += at.stride)
    {
      touched |= rotate (fields, shift / FIELD_BYTES);
      if (shift % FIELD_BYTES)
        touched |= rotate (fields, shift / FIELD_BYTES + 1);
    }
  for (; period < FIELD_PERIOD; period *= 2)
    touched |= rotate (touched, period / FIELD_BYTES);
  return touched;
}
