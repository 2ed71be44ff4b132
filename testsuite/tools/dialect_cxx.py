"""What generated C++ programs are made of: all that C has, with vectors for its arrays."""

from dataclasses import replace

from dialect_c import C
from dialects import RARELY, chain

CONTAINERS = [
    "{ Words $v; for (word i = 0, n = $n % `9|70|300`; i < n; i++) $v.push_back(i + $k);"
    " mix(sum($v)); }",
    "{ Words $v($n % 40 + 1, $n); $v.`resize($k)|reserve(90)|shrink_to_fit()|pop_back()`;"
    " mix(sum($v)); }",
    "{ Words $v = $array; $v.insert($v.begin(), $n); " + RARELY + " $array.swap($v); }",
    "{ Words $v = joined($array, $array); $v.erase($v.begin()); $v.push_back($n);"
    " $array = std::move($v); }",
    "{ std::vector<Words> $v($k, Words($n % 4 + 1)); $v.back()[0] = $n; $v.push_back($array);"
    " mix(sum($v[$long % $v.size()])); }",
    "{ std::string $v = name_of($n); $v += name_of($n); mix(sum($v.substr($k))); }",
    "{ std::string $v; for (word i = 0, n = $n % 50; i < n; i++) $v += char('a' + i % 26);"
    " mix(sum($v + std::to_string($n))); }",
    "{ std::string $v = name_of($n), $v_ = std::move($v); $v = $v_ + '/'; mix($v < $v_);"
    " mix(strlen($v.c_str())); }",
    "{ std::map<word, word> $v; for (word i = 0, n = $n % 20; i < n; i++) $v[i * $k % 11] += i;"
    " $v.erase($k); for (auto &pair : $v) mix(pair.first * 3 + pair.second); }",
    "{ std::map<std::string, Words> $v; $v[name_of($n)] = $array; $v[name_of($n)].push_back($k);"
    " mix(sum($v.begin()->second)); }",
    "{ auto $v = std::make_unique<Big>($big); $v->v[$k] = $n; mix(total($v.get())); }",
    "{ auto $v = std::make_unique<word[]>($n % 90 + 8); $v[$k] = $n; mix(pick($v.get(), $k)); }",
    "{ auto $v = std::make_unique<Big>(); for (int i = 0; i < opaque(3); i++)"
    " { auto next = std::make_unique<Big>(); reverse(next.get(), $v.get()); next->v[i] = $n;"
    " $v = std::move(next); } mix(total($v.get())); }",
    "{ word $v = $n; mix(apply([&](word x) { return x + $v++; })); mix($v); }",
    "{ Big $v = $big; Action $v_ = [$v](word x) { return total(&$v) + x; }; mix(`apply($v_)|"
    "$v_($k)`); " + RARELY + " shared_action = $v_; }",
    "if (shared_action) mix(shared_action($k));",
]
LINKED = [
    "{ std::set<word> $v, $v_; for (word i = 0, n = $n % `9|200`; i < n; i++)"
    " $v.insert(i * $k % 97);"
    " `$v_ = $v|$v_.swap($v)|$v_.merge($v)|$v_.insert($v.extract($k))`; $v.erase($k);"
    " for (auto it = $v_.rbegin(); it != $v_.rend(); ++it) mix(*it); mix($v.size()); }",
    "static std::list<word> $g; @ { std::list<word> $v($n % 90 + 1, $k), $v_{$n, $n};"
    " $v.push_front($n);"
    " `$v.splice($v.end(), $v_)|$v.swap($v_)|$v.reverse()|$v.sort()|$g.swap($v_)|"
    "$g.splice($g.end(), $v, $v.begin())`; $v.pop_back(); for (word it : $v) mix(it);"
    " if (!$g.empty()) mix($g.back()); }",
    "{ std::unordered_map<word, word> $v; for (word i = 0, n = $n % `9|200`; i < n; i++)"
    " $v[i * $k % 89] += i; $v.erase($k); mix($v[$k + 1] + $v.size()); }",
]
VIRTUALS = [
    "static std::shared_ptr<Shape> $g; @ { std::shared_ptr<Shape> $v = `std::make_shared<Strip>"
    "($n)|new_shape($n)`; auto $v_ = $v; `|$v.reset();|$g = $v;` mix($v_->area()); }",
    "APART void $g(Shape *shape) { delete shape; } @ { Shape *$v = $n % 2 ? new Strip($n) :"
    " new Shape($n); mix($v->area()); `$g($v)|DISGUISED($g)($v)`; }",
    "static std::any $g; @ { std::any $v = $big, $v_;"
    " `|$v_ = $v;|$v_.swap($v);|$g = std::move($v);`"
    " for (auto *it : {&$v, &$v_, &$g}) if (auto *big = std::any_cast<Big>(it)) mix(total(big)); }",
    "mix(new_shape($n)->area());",
    "`namespace|inline namespace $g_n` { struct $g { virtual word see(Node *node) { return"
    " node->value; } }; struct $g_b : $g { word see(Node *node) override { `|shared_node = node;`"
    " return walk(node) + 1; } }; $g $g_one; $g_b $g_two;"
    " $g *volatile $g_all[] = {&$g_one, &$g_two}; }"
    " @ mix($g_all[$long % 2]->see(`NEW(Node)|$node`));",
    "{ Shape *$v = $n % 2 ? new Strip($n) : new Shape($n); mix($v->area()); delete $v; }",
    "{ std::vector<std::unique_ptr<Shape>> $v; for (int i = 0; i < opaque(3); i++)"
    " $v.push_back(new_shape($n + i)); mix($v[$long % 3]->area()); }",
]
EXCEPTIONS = [
    "{ auto $v = new_shape($n); Words $v_($n % 200 + 1, $k); maybe_throw($n);"
    " mix($v->area() + sum($v_)); }",
    "try { Words $v($k, $n); if ($n % 2) throw $v; mix(sum($v)); }"
    " catch (const Words &thrown) { mix(sum(thrown)); }",
    "{ Big *$v = new Big($big); try { maybe_throw($n); } catch (...) { mix(total($v));"
    " delete $v; throw; } delete $v; }",
    "try { mix(Words($k, $n).at($long % 9)); } catch (const std::exception &) { mix($k); }",
]

SCRATCH = "Words words; for (word i = 0; i <= count % `9|90`; i++) words.push_back(i * $k);"
RECURSION = (
    "struct $g { const $g *below; virtual NOINLINE word size_again(word count) const { "
    + SCRATCH + " if (below) words[0] = below->size_again(count + 1); return sum(words); } };"
    " @ { $g $v[3]; $v[0].below = $v + 1; $v[1].below = $v + 2; $v[2].below = nullptr;"
    " mix((($g *)opaque((long)$v))->size_again($n)); }"
)  # fmt: skip
CHAIN = chain(
    "APART word THIS(word count) { " + SCRATCH + " words[0] = NEXT(count + 1); return sum(words); }"
)
LOCK = (
    "{ Words $v($n % 900 + 8); $v[opaque($k)] = $n; take_lock(); word $v_ = $v[opaque($k)];"
    " unlock(); mix($v_); }"
)

CXX = replace(
    C,
    types={**C.types, "array": "Words"},
    values={
        **C.values,
        "array": [
            "Words($long % 9 + 1)",
            "Words($n % 200 + 1, $n)",
            "Words{$n, $n}",
            "joined($array, $array)",
            "$array",
        ],
    },
    blocks=[*C.blocks, ("try {", "} catch (const Failure &failure) { mix(failure.code); }")],
    themes={
        **C.themes,
        "containers": CONTAINERS,
        "linked": LINKED,
        "virtuals": VIRTUALS,
        "exceptions": EXCEPTIONS,
        "frees": [*C.themes["frees"], LOCK],
        "recursion": [*C.themes["recursion"], RECURSION],
        "chains": [*C.themes["chains"], CHAIN],
    },
)
