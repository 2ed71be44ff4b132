"""The corpus: how each of Debian's source packages is built and tested.

The scripts find the compilers, with all options, in $CC, $CXX and $DC.  A test script prints
a line such as "PASS: name" or "FAIL: name" for each test, as Automake does.
"""

from dataclasses import dataclass

# For the test scripts: "check NAME COMMAND..." gives a command's verdict.
CHECK = 'check() { if "${@:2}" >&2; then echo "PASS: $1"; else echo "FAIL: $1"; fi; }'


@dataclass(frozen=True)
class Package:
    language: str
    allocator: str
    configure: str
    build: str
    test: str
    prepare: str = ":"  # Runs once, for all builds.


CTEST = r"""cd out; ctest --timeout 300 --output-on-failure | tee ../runner.log | sed -nE '
        s/.*Test +#[0-9]+: ([^ ]+) [. ]*Passed.*/PASS: \1/p
        s/.*Test +#[0-9]+: ([^ ]+) .*/FAIL: \1/p'"""


def cmake(language: str, allocator: str, options: str = "", test: str = CTEST) -> Package:
    configure = f"cmake -B out -DCMAKE_BUILD_TYPE=None {options}"
    return Package(language, allocator, configure, "make -C out", test)


def automake(allocator: str, options: str = "", test: str = "make -k check") -> Package:
    configure = f"./configure --disable-dependency-tracking {options}"
    return Package("C", allocator, configure, "make check TESTS=", test, "autoreconf -fi")


DUB = '--compiler="$DC" --skip-registry=all'
D_UNIT_TESTS = Package(
    "D",
    "druntime",
    ":",
    ":",  # dub builds the tests only as it runs them.
    f"""dub test {DUB} > unit.log 2>&1 || :; cat unit.log >&2
        check unittests grep -E '^[0-9]+ modules passed unittests' unit.log""",
)

# Its runner needs DMD.  These are its cases, with the reductions that call no compiler.
# What they expect was recorded from a build with the debug statements.
DUSTMITE_TESTS = r"""
    [ -d recorded ] || mv tests recorded
    rm -rf tests; cp -a recorded tests
    makes() { rm -r "$1"; ../../dustmite "${options[@]}" "${@:3}" && diff -r "$1" "$2"; }
    for case in $(ls tests); do
      [ -f "tests/$case/src.dump" ] || continue
      pushd "tests/$case"
      options=(); old=../../recorded/$case
      [ ! -f args.txt ] || mapfile -t options < args.txt
      check "$case dump" makes src.dump "$old/src.dump" --dump --no-optimize src
      check "$case json" makes src.json "$old/src.json" --dump-json --no-optimize src
      if [ -f test.sh ] && ! grep -q dmd test.sh; then
        mv src.result src.reduced
        check "$case reduce" makes src.reduced "$old/src.result" src ../test.sh
      fi
      popd
    done"""

PACKAGES = {
    "libgc": cmake("C, C++", "Boehm", "-Dbuild_tests=ON -Denable_cplusplus=ON"),
    "libhomfly": automake("Boehm", "--disable-static LIBS=-lgc"),
    "w3m": Package(
        "C",
        "Boehm",
        "./configure --disable-image --disable-nls --without-ssl --disable-mouse",
        "make w3m",
        # Its runner gives only totals, so it gets one page at a time.
        """cd tests
           for page in *.html; do
             mkdir -p "../one-$page"; cp "${page%.html}".* "../one-$page"
             (cd "../one-$page"; check "$page" sh ../tests/run_tests)
           done""",
    ),
    "diet-ng": D_UNIT_TESTS,
    "dustmite": Package("D", "druntime", ":", f"DFLAGS=-fdebug dub build {DUB}", DUSTMITE_TESTS),
    "mustache-d": D_UNIT_TESTS,
    "bzip2": Package("C", "malloc", ":", 'make CC="$CC" CFLAGS= bzip2', "check samples make test"),
    "cjson": cmake("C", "malloc", "-DENABLE_CJSON_UTILS=ON -DENABLE_CUSTOM_COMPILER_FLAGS=OFF"),
    "cmark": cmake("C", "malloc", "-DCMARK_STATIC=OFF"),
    "expat": cmake("C", "malloc", "-S expat -DEXPAT_BUILD_DOCS=OFF -DEXPAT_BUILD_EXAMPLES=OFF"),
    "jansson": cmake("C", "malloc", "-DJANSSON_BUILD_DOCS=OFF -DJANSSON_BUILD_SHARED_LIBS=ON"),
    "json-c": cmake(
        "C",
        "malloc",
        "-DBUILD_STATIC_LIBS=OFF -DDISABLE_WERROR=ON",
        f"export USE_VALGRIND=0; {CTEST}",
    ),
    "libconfig": Package(
        "C",
        "malloc",
        "./configure --disable-dependency-tracking --disable-cxx --disable-examples",
        "make SUBDIRS='lib tinytest tests'",
        r"make test | sed -nE 's/^\[ OK \]/PASS:/p; s/^\[FAIL\]/FAIL:/p'",
    ),
    "libconfuse": automake("malloc", "--disable-shared --disable-examples --disable-nls"),
    "libonig": automake("malloc", "--disable-static"),
    "libyaml": cmake("C", "malloc", "-DBUILD_SHARED_LIBS=ON"),
    "popt": automake("malloc", "--disable-static --disable-nls", "cd tests; sh testit.sh"),
    "yajl": cmake(
        "C",
        "malloc",
        test=r"""make -C out test | sed -nE '
            s/^ test \((.*)\): SUCCESS/PASS: \1/p; s/^ test \((.*)\):.*/FAIL: \1/p'""",
    ),
    "libjsoncpp": cmake(
        "C++",
        "new",
        "-DBUILD_STATIC_LIBS=OFF -DBUILD_OBJECT_LIBS=OFF -DJSONCPP_WITH_POST_BUILD_UNITTEST=OFF",
    ),
    "muparser": cmake("C++", "new", "-DENABLE_SAMPLES=OFF -DENABLE_OPENMP=OFF"),
    "tinyxml2": cmake("C++", "new"),
}

# With -flto -fchecking, stock GCC 12 fails its own check of ODR types as it links these.
UNCHECKED_UNDER_LTO = {"dustmite"}
