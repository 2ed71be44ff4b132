/* What generated C++ programs call, beside prelude.h.  The collector does not
   scan blocks from "new", so none of them holds a node.  */

#ifndef PRELUDE_CXX_H
#define PRELUDE_CXX_H

#include "prelude.h"
#include "failure.h"

#include <any>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

typedef std::vector<word> Words;
typedef std::function<word (word)> Action;

static Action shared_action;

struct Shape
{
  word side;
  explicit Shape (word side) : side (side) {}
  virtual ~Shape () {}
  virtual word
  area () const
  {
    return side * side;
  }
};

struct Strip : Shape
{
  Words parts;
  explicit Strip (word side) : Shape (side), parts (side % 5 + 1, side) {}
  ~Strip () override { mix (parts.size ()); }
  word
  area () const override
  {
    return parts.back () + 1;
  }
};

static inline void
set (Words &words, word index, word value)
{
  words[index % words.size ()] = value;
}
APART word
sum (const Words &words)
{
  word all = 0;
  for (word item : words)
    all = all * 5 + item;
  return all;
}
APART word
sum (const std::string &text)
{
  word all = 0;
  for (char letter : text)
    all = all * 5 + letter;
  return all;
}
APART Words
joined (const Words &front, const Words &back)
{
  Words all = front;
  all.insert (all.end (), back.begin (), back.begin () + back.size () % 16);
  return all;
}
APART std::unique_ptr<Shape>
new_shape (word side)
{
  if (side % 2)
    return std::make_unique<Strip> (side);
  return std::make_unique<Shape> (side);
}
APART word
apply (const Action &action)
{
  word first = action (1);
  return first + 2 * action (2);
}

#endif
