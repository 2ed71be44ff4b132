# Each piece of advice is tried once: a block stays for the reason, and moves once it is taken.

# BODY is that of a function of the long "n"; TOP comes before it.  Of each <<a|b>> in these and in FLAGS,
# a is what draws the advice and b is what follows it.
proc try_advice {reason suffix top body {flags ""}} {
    foreach {side wanted} [list {\1} "\"reason\":\"$reason\"" {\2} {"transformation":"(local|region|lend|spill|grow)"}] {
        set head [expr {$suffix eq "d" ? "import check, core.memory;" : "#include \"check.h\"\n#include <memopt.h>"}]
        set parts [regsub -all {<<([^|]*)\|([^>]*)>>} [list "$head\n$top\nlong subject (long n) { $body }\n" $flags] $side]
        write_file advised.$suffix [lindex $parts 0]
        file delete -force advised
        lassign [record advised.$suffix advised {*}[lindex $parts 1]] built output
        set records [expr {$built ? [read_file [lindex [glob advised/*.jsonl] 0]] : $output}]
        verify "the advice for $reason: [expr {$side eq {\1} ? {is given} : {works}}]" \
            {[regexp $wanted $records] && ($side eq {\1} || ![regexp "\"reason\":\"$reason\"" $records])} $records
    }
}

set block "long *p = GC_malloc (16); p\[opaque (1)\] = n;"
set manual "long *p = (long *)malloc (16); p\[opaque (1)\] = n; n = p\[opaque (1)\]; free (p); return n;"
set read "return p\[opaque (1)\];"
set peek "NOINLINE long peek (long *p) { $read }"
set argument -fplugin-arg-memopt

try_advice STORED_IN_GLOBAL c "long *last;" "$block <<last = p;|>> $read"
try_advice STORED_IN_SHARED c "" "$block <<*(long **)kept () = p;|>> $read"
try_advice UNSEEN_CALLEE c "<<|MEMOPT_NOESCAPE (1)>> long peek (long *);" "$block return peek (p) + 1;"
try_advice REPLACEABLE_CALLEE c $peek "$block return peek (p) + 1;" "-fPIC <<|-fno-semantic-interposition>>"
try_advice UNKNOWN_TARGET c "$peek <<|static const>> __typeof__ (&peek) table = peek;" "$block return table (p) + 1;"
try_advice PRINTED c "" "$block printf (<<\"%p\"|\"%s\">>, (char *)p); $read"
try_advice READ_AS_DATA c "" "$block long *held\[2\] = { <<p|0>> }; fwrite (held, 8, 2, stdout); $read"
try_advice IDENTITY c "" "$block <<GC_size (p);|>> $read"
try_advice FIXED_RELEASE c "<<__attribute__ ((noclone))|>> NOINLINE void drop (long *p) { GC_free (p); }" "$block drop (p); return n;"
try_advice NOT_REMOVABLE c "" $manual "<<-fno-builtin|>>"
try_advice UNKNOWN_KIND c "#include <gc/gc_inline.h>" "long *p = GC_malloc_kind (16, <<n|1>>); $read"
try_advice UNKNOWN_ALIGNMENT c "" "long *p = GC_memalign (<<n|32>>, 64); $read"
try_advice NO_MODEL c "<<__attribute__ ((malloc))|MEMOPT_ALLOCATOR (1)>> void *take (size_t);" "long *p = take (16); $read"
try_advice TOO_LARGE c "" "$block $read" "$argument-disable=spill $argument-size-limit=<<8|16>>"
try_advice OVER_BUDGET c "" "$block $read" "$argument-frame-budget=<<8|64>>"
try_advice FRAME_WARNING c "" "$block $read" "-Wframe-larger-than=<<16|4096>>"
try_advice TAIL_CALL c "long subject (long); static NOINLINE long step (long *p) { return subject (*p); }" \
    "$block return <<step (p)|subject (p\[opaque (1)\])>>;"
try_advice CODE_GROWTH c "static NOINLINE long *make (void) { return GC_malloc (16); }" "long *p = make (); $read" \
    "$argument-code-budget=<<0|8>>"
try_advice CHANGING_HOOKS c "static <<|const>> struct { void *(*get) (size_t); void (*put) (void *); } hooks = { malloc, free };
    <<void set (void) { hooks.put = 0; }|>>" "long *p = hooks.get (16); p\[1\] = n; n = p\[opaque (1)\]; hooks.put (p); return n;"
try_advice FINALIZER d "struct S { long x; <<~this() {}|>> }" "auto p = new S\[2\]; return p\[opaque (1)\].x;"
try_advice SHARED_GROWTH d "" "long\[\] p = \[n\]; <<auto old = p;|>> p ~= n; <<old\[opaque (0)\]++;|>> $read"
try_advice CAPACITY d "" "long\[\] p; <<n =|>> p.reserve (9); p ~= n; p ~= n; $read"
