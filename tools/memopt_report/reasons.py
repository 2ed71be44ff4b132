"""For each reason that the plugin gives: a heading, and what the user could change."""

NOTHING = "Nothing."
AS_ASKED = "Nothing: that was asked for."
CALLER = "See the record at the caller, which may lend its region."
DATA = "Keep pointers apart from bytes that are hashed, written out or copied one by one."
BUDGET = "Raise the plugin's argument of that name."

REASONS = {
    "RETURNED": ("returned to the caller", CALLER),
    "STORED_FOR_CALLER": ("stored where the caller can reach it", CALLER),
    "STORED_IN_GLOBAL": ("stored in a global", "Drop the store, if it is needless."),
    "STORED_IN_SHARED": ("stored in shared memory", "Drop the store, if it is needless."),
    "UNSEEN_CALLEE": (
        "passed to a function whose body is not visible",
        "Use -flto, MEMOPT_NOESCAPE or a model.",
    ),
    "REPLACEABLE_CALLEE": (
        "passed to a function that the linker may replace",
        "Make it static or hidden, or use -flto or -fno-semantic-interposition.",
    ),
    "LATER_CALLEE": ("passed to a function that is compiled later", "Use MEMOPT_NOESCAPE."),
    "UNKNOWN_TARGET": (
        "passed to a call whose target is not known",
        "Pass the function down from where the object is made, or keep it in a constant table.",
    ),
    "MISMATCHED_CALL": ("passed in a call of the wrong type", "Mend the declaration."),
    "KEPT": ("passed to a function that keeps it", NOTHING),
    "USER_CODE": ("passed where the elements' own code may run", NOTHING),
    "PRINTED": ("its address may be printed", "Use a literal format without %p."),
    "READ_AS_DATA": ("in memory that is read as plain data", DATA),
    "COMPUTED_WITH": ("used as a number", DATA),
    "ASSEMBLY": ("used by inline assembly", NOTHING),
    "NOT_UNDERSTOOD": ("used in a way that memopt does not follow", NOTHING),
    "TOO_COMPLEX": ("past the limits of the analysis", "Split the function."),
    "IDENTITY": ("needed as a heap block", "Drop the call, such as GC_base or GC_size."),
    "FIXED_RELEASE": (
        "freed or resized in code that memopt cannot change",
        "Call that function directly, and without noclone.",
    ),
    "PLAIN_GROWTH": ("grown as plain data", "Allocate it with the type that it grows as."),
    "SHARED_GROWTH": (
        "grown while another slice may refer to it",
        "Append through one local slice, not a ref parameter.",
    ),
    "NOT_REMOVABLE": (
        "the call may not be left out",
        "Use a new-expression, and drop -fno-builtin, -ffreestanding and -fno-allocation-dce.",
    ),
    "OWN_ALLOCATOR": ("the program has its own allocator", "Mark it with MEMOPT_ALLOCATOR."),
    "MANUAL_DISABLED": ("malloc and new are disabled", AS_ASKED),
    "FINALIZER": ("it has a finalizer", "Drop the destructor."),
    "UNSEEN_TYPE": ("its type is in another unit", "Compile the modules together, or use -flto."),
    "FOREIGN_CLASS": ("its class is not the collector's", NOTHING),
    "COPY_HOOK": ("copying its elements runs their own code", "Drop the postblit."),
    "UNKNOWN_KIND": ("its kind is special, or not constant", "Pass a constant."),
    "UNKNOWN_ALIGNMENT": ("its alignment is large, or not constant", "Pass a constant."),
    "FREESTANDING": ("the code is freestanding", "Use an allocator that does not fill blocks."),
    "TOO_LARGE": ("larger than size-limit", BUDGET),
    "OVER_BUDGET": ("the frame-budget is spent", BUDGET),
    "RECURSIVE": (
        "the function may be recursive",
        "Move the work into a function that is not, and that calls nothing through a pointer.",
    ),
    "DEEP_CHAIN": ("its callees' frames have gained enough", "Raise frame-budget."),
    "FRAME_WARNING": (
        "the frame is near the size that GCC is to warn of",
        "Raise the size in -Wframe-larger-than, -Wstack-usage or -Wlarger-than.",
    ),
    "CONTINUATION": (
        "a continuation may be captured",
        "Finish with the object before calling code that is not visible.",
    ),
    "TAIL_CALL": ("it would cost a tail call", "Finish with the object before the call."),
    "ABNORMAL_FLOW": ("the function uses setjmp", "Move the work into a callee."),
    "SIMD_CLONES": ("the function has SIMD clones", "Use a local variable."),
    "CODE_GROWTH": ("the callees are too large to copy", "Use -fprofile-use."),
    "FIXED_CALLEE": ("allocated in code that memopt cannot change", "Call it directly."),
    "TOO_MANY_SITES": ("the function has too many hotter sites", "Split the function."),
    "HUGE_FUNCTION": ("the function has over a thousand sites", "Split the function."),
    "IN_A_LOOP": ("an alloca in a loop", "Use an array."),
    "WIDER_VIEW": ("an alloca may be used as a larger type", "Ask for the whole type."),
    "COMPARED": ("its address is compared", "Compare indices instead."),
    "MODIFIED": ("the copy is modified", NOTHING),
    "SOURCE_CHANGES": ("the source may change", "Finish with the copy before the store or call."),
    "DESTINATION_IN_USE": ("the destination may be in use", "Make the pointer restrict."),
    "UNFINISHED": ("the copy may not be reached", "Do what can fail before building the value."),
    "OUT_OF_REACH": ("the other side is found too late", "Work out its address first."),
    "MISALIGNED": ("the other side may be less aligned", "Assign, rather than call memcpy."),
    "OTHER_TYPE": ("the other side may hold another type", "Assign, rather than call memcpy."),
    "TOO_MANY_PIECES": ("it would take too many registers", NOTHING),
    "ROOT": ("a local may keep an object from the collector", NOTHING),
    "SANITIZED": ("a sanitizer is watching the heap", AS_ASKED),
    "DISABLED": ("the transformation is disabled", AS_ASKED),
    "BISECTED": ("bisect leaves it out", AS_ASKED),
}


def explain(reason: str) -> tuple[str, str]:
    return REASONS.get(reason, (reason.lower().replace("_", " "), NOTHING))
