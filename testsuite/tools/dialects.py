"""What generated programs are made of, in C and in D.  generator.py explains the dollar signs.

The first way to make a value of each kind needs no other of that kind.  An expression reads
memory but never writes it, so the order of evaluation does not matter.
"""

from dataclasses import dataclass


@dataclass
class Dialect:
    suffix: str
    no_inlining: str
    types: dict[str, str]
    values: dict[str, list[str]]
    results: dict[str, list[str]]
    digests: dict[str, str]
    numbers: list[str]
    blocks: list[tuple[str, str]]
    statements: list[str]


RESULTS = {
    "long": ["$long", "$n"],
    "node": ["$node", "new_node($n, $node)"],
    "big": ["$big"],
    "small": ["$small"],
    "array": ["$array"],
}
DIGESTS = {
    "long": "mix({});",
    "node": "mix(walk({}));",
    "big": "mix(total(&{}));",
    "small": "mix({0}.a + {0}.b + {0}.c);",
    "array": "mix(sum({}));",
}
NUMBERS = ["$long", "$long", "($long + $k)", "$small.a", "$big.v[$long % 12]", "total(&$big)"]
NUMBERS += ["walk($node)", "sum($array)"]
BLOCKS = [
    ("if ($n % 2) {", "}"),
    ("if (opaque($n) % 8 == 0) {", "}"),
    ("for (int $v = 0; $v < opaque(3); $v++) {", "}"),
    ("{", "}"),
]
STATEMENTS = [
    "mix($n);",
    "$long = $n * 3 + $n;",
    "$node = $node;",
    "$node = new_node($n, $node);",
    "$node = follow($node);",
    "link($node, $node);",
    "mix($node == $node);",
    "if (opaque($n) % 4 == 0) keep($node);",
    "shared_node = $node;",
    "mix(walk(shared_node));",
    "$big = $big;",
    "$big.v[$long % 12] = $n;",
    "fill(&$big, $n);",
    "shared_big = $big;",
    "$big = shared_big;",
    "$small = $small;",
    "$array = $array;",
    "{ Big $v = shared_big; mix(total(&$v)); }",
    "{ Big $v = shared_big; mix(bump_and_total(&$v)); }",
    "{ Big $v = *the_shared_big(); mix(total(&$v) + $n); }",
    "{ Big $v = *the_shared_big(); shared_big.v[$k] += 1; mix(total(&$v)); }",
    "{ Big $v = $big; mix(same(&$v, &$big)); }",
    "{ Big $v; fill(&$v, $n); $big = $v; }",
    "{ Big $v; fill(&$v, $n); shared_big = $v; }",
    "{ Big $v; reverse(&$v, &$big); $big = $v; }",
    "{ Big $v; reverse(&$v, &shared_big); shared_big = $v; }",
    "{ Big $v; fill(&$v, $n); if ($n % 2) shared_big = $v; }",
    "{ Big $v; fill(&$v, $n); Big *$v_ = first(&$v); fill(&$big, $k); mix(total($v_)); }",
    "{ Small $v = $small, $v_ = $small; Small *$v__ = $n % 2 ? &$v : &$v_;"
    " (*$v__).b += $k; mix($v.b * 3 + $v_.b); }",
    "{ Node *$v = new_node($n, $node); for (int i = 0; i < opaque(5); i++)"
    " $v = new_node(i + (*$v).value, $n % 2 ? $v : $node); mix(walk($v)); }",
    "{ Node *$v = leaf($n); for (int i = 0; i < opaque(40); i++) $v = leaf(walk($v) + i);"
    " mix(walk($v)); }",
]

C = Dialect(
    suffix="c",
    no_inlining="__attribute__((noinline)) ",
    types={"long": "word", "node": "Node *", "big": "Big", "small": "Small", "array": "Array *"},
    values={
        "long": ["opaque($k)", "$n"],
        "node": ["leaf($long)", "GC_malloc(sizeof(Node))", "new_node($n, $node)", "follow($node)"],
        "big": ["make_big($long)", "$big", "{{$k, $k, 3, 4, $k, 6, 7, 8, 9, $k, 11, 12}}"],
        "small": ["{$long, $k, $k}", "$small", "make_small($n)"],
        "array": ["new_array($long % 9 + 1)", "new_array($n % 200 + 1)", "$array"],
    },
    results={**RESULTS, "small": ["$small", "make_small($n)", "repack($small)"]},
    digests=DIGESTS,
    numbers=[*NUMBERS, "$node->value"],
    blocks=BLOCKS,
    statements=[
        *STATEMENTS,
        "$node->value = $n;",
        "set($array, $n, $n);",
        "maybe_throw($n);",
        "{ Node *$v = GC_malloc(sizeof *$v); $v->value = $n; }",
        "{ Node *$v = GC_malloc(sizeof *$v); $v->value = $n;"
        " if (opaque($long) % 16 == 0) keep($v); $v->value++; mix($v->value); }",
        "{ Node *$v = (Node *)opaque((word)$node); mix($v->value); }",
        "{ Node *$v[2] = {$node, $node}, *$v_[2]; memcpy($v_, $v, opaque(sizeof $v));"
        " $node = $v_[$long % 2]; }",
        "{ word *$v = GC_malloc(4096); $v[$long % 512] = $n; mix($v[opaque($k)]); }",
        "{ Big *$v = malloc(sizeof *$v); fill($v, $n); mix(total($v)); free($v); }",
        "{ Big *$v = malloc(sizeof *$v); *$v = $big; mix(consume($v)); }",
        "{ Big *$v = $n % 2 ? calloc(1, sizeof *$v) : outside_big(); mix(total($v)); free($v); }",
        "{ word *$v = NULL; for (word i = 0, n = $n % 60; i <= n; i++)"
        " { if (i % 8 == 0) $v = realloc($v, (i + 8) * sizeof *$v); $v[i] = i + $k;"
        " mix($v[i / 2]); } free($v); }",
        '{ char $v_[24]; snprintf($v_, 24, "%lu", $n); char *$v = strdup($v_);'
        " mix(strlen($v) + $v[0]); free($v); }",
        "{ word *$v = alloca(48); $v[$long % 6] = $k; set_words($v, 6); mix($v[$long % 6]); }",
        "{ word $v[2] = {$n, $n}; $v[$long % 2] += $k; mix($v[0] * 5 + $v[1]); }",
        "{ word $v[5] = {$k, 9, $k, 11, $k}; mix(pick($v, $long % 5)); }",
        "{ word $v[5] = {$k, 9, $k, 11, $k}; set_words($v, $k % 5); mix(pick($v, $long % 5)); }",
        "{ union { uint64_t all; uint16_t part[4]; } $v = {$n}; memcpy(&$v, &$big, $k);"
        " $v.part[$k % 4] ^= $n; mix($v.all); }",
        "{ unsigned char $v[13]; memcpy($v, &$big, 13); memmove($v + $k % 4, $v + 2, $k);"
        " memset($v + 9, $n, 3); memcpy(&$big, $v, 13); }",
        "{ struct { int a : 5; unsigned b : 12; int c : 15; } $v; memcpy(&$v, &$big, 4);"
        " $v.b += $k; memcpy(&$v, &$small, 1); mix($v.a + $v.b + $v.c); }",
        "{ Quad $v = shared_quad; $v.v[$long % 4] = $n; shared_quad = $v; mix($v.v[$long % 4]); }",
        "{ Big $v; fill_or_throw(&$v, $n); shared_big = $v; }",
    ],
)

D = Dialect(
    suffix="d",
    no_inlining="pragma(inline, false) ",
    types={"long": "word", "node": "Node*", "big": "Big", "small": "Small", "array": "word[]"},
    values={
        "long": ["opaque($k)", "$n"],
        "node": ["leaf($long)", "new Node", "new Node($n, $node)", "follow($node)"],
        "big": ["make_big($long)", "$big"],
        "small": ["Small($long, $k, $k)", "$small"],
        "array": ["new word[$long % 9 + 1]", "[$n, $n]", "$array ~ $array", "$array.dup", "$array"],
    },
    results=RESULTS,
    digests=DIGESTS,
    numbers=[*NUMBERS, "$node.value", "$array.length"],
    blocks=[*BLOCKS, ("try {", "} catch (Failure failure) { mix(walk(failure.node)); }")],
    statements=[
        *STATEMENTS,
        "$node.value = $n;",
        "set($array, $n, $n);",
        "maybe_throw($n, $node);",
        "{ auto $v = new word[$k]; $v[0] = $n; }",
        "{ word[] $v; foreach (i; 0 .. $n % 40) $v ~= i + $k; mix(sum($v)); }",
        "{ word[] $v = [$n]; $v.length = $n % 30 + 1; $v ~= $array; mix(sum($v)); }",
        "{ word[] $v; $v ~= $n; auto $v_ = $v; $v_ ~= $k; $v_[0]++; mix($v[0]); }",
        "mix(sum($array ~ word($n) ~ $array));",
        "{ auto $v = new word[][]($k, $n % 4 + 1); $v[0][0] = $n; mix(sum($v[0])); }",
        "{ auto $v = [$node, $node]; $node = $v[$long % 2]; }",
        "{ word $v = $n; mix(apply(x => x + $v++)); mix($v); }",
        "{ auto $v = $node; shared_action = (word x) => x + walk($v); }",
        "if (shared_action) mix(shared_action($k));",
        "{ Shape $v = $n % 2 ? new Shape($node) : new Keeper($node); mix($v.area()); }",
        "{ auto $v = new Shape($node); scope (exit) mix($v.area()); maybe_throw($n, $node); }",
        "{ Big $v; fill_or_throw(&$v, $n); shared_big = $v; }",
    ],
)
