"""An export gives its known answers and leaves no secret, under interrupts, with each compiler and on each core.

EXPORT_MATRIX=all runs every combination, in place of a sample."""

import functools
import itertools
import os
import shutil
import subprocess

import exports
import pytest
from exports import CORES, build, check, compiler, core_flags, fit, leaks, observe, run
from support import IMPLS, m4kem

SETS = ["timer", "lac-256", "ntruplus-768", "bat-257-512", "smaugt-256", "ml-kem-512"]
BUILDS = ["gcc -O0", "gcc -O2", "gcc -Os", "gcc -O3", "gcc -O2 -flto", "clang -O2", "clang -Os"]

if os.environ.get("EXPORT_MATRIX") == "all":
    MATRIX = list(itertools.product(SETS, IMPLS, BUILDS, CORES))
else:  # each set in each implementation, while the builds and the cores take turns
    turns = zip(itertools.product(IMPLS, SETS), itertools.cycle(reversed(BUILDS)), itertools.cycle(CORES))
    MATRIX = [(name, impl, line, core) for (impl, name), line, core in turns]


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    @functools.cache
    def made(name, impl):
        folder = tmp_path_factory.mktemp("export") / f"{name}_{impl}".replace("-", "_")
        m4kem("export", name, folder, "--impl", impl)
        return folder

    return made


@pytest.mark.parametrize(("name", "impl", "line", "core"), MATRIX)
def test_an_export_is_right_and_leaves_nothing(tmp_path, export, record_property, name, impl, line, core):
    elf = build(tmp_path, export(name, impl), line, core)
    depths = fit(export(name, impl), elf)
    record_property("depths", depths)
    assert all(needed <= assumed for needed, assumed in depths.values()), depths
    check(elf, name, core)


def test_an_export_that_is_not_fitted_leaves_nothing(tmp_path, export):
    check(build(tmp_path, export("timer", "m4"), "gcc -O0", "m4"), "timer", "m4")


def test_without_the_exception_frame_secrets_show(tmp_path, export):
    elf = build(tmp_path, export("timer", "m4"), "gcc -Os -DWIPE_EXTRA_BYTES=-104u", "m4")
    fit(export("timer", "m4"), elf)
    assert any("decaps leaves the stack" in leak for leak in leaks(observe(elf, "timer", "m4")))


def test_without_clearing_registers_secrets_show(tmp_path, export):
    copy = shutil.copytree(export("timer", "m4"), tmp_path / "timer_m4")
    wipe = copy / "timer_m4-wipe_wipe.c"
    wipe.write_text(wipe.read_text().replace(r'"vmov   d\\number, r3, r3\n"', r'"nop.w\n"'))
    found = leaks(observe(build(tmp_path, copy, "gcc -Os", "m4"), "timer", "m4"))
    assert any(leak.startswith("decaps leaves s") for leak in found)
    assert "encaps gives registers to randombytes" in found


@pytest.mark.parametrize("family", ["gcc", "clang"])
@pytest.mark.parametrize("flags", ["-mcpu=cortex-m4 -mfloat-abi=soft", "-mcpu=cortex-m33+nofp", "-mcpu=cortex-m3"])
def test_m4_refuses_a_core_without_an_fpu(tmp_path, export, family, flags):
    for source in export("timer", "m4").glob("*.S"):
        command = [*compiler(family), "-mthumb", *flags.split(), "-c", source]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode != 0
        assert "use --impl ref" in done.stderr


@pytest.mark.parametrize("flags", ["-mcpu=cortex-m0", "-mcpu=cortex-m3", "-mcpu=cortex-a7"])
def test_ref_builds_for_other_cores(tmp_path, export, flags):
    sources = export("timer", "ref").glob("*.c")
    run(*compiler("gcc"), flags, "-std=c11", "-Wall", "-Wextra", "-Werror", "-c", *sources, cwd=tmp_path)


def test_cmake_builds_and_fits_a_firmware(tmp_path, export):
    """Two exports, of which the firmware names one only through a library; its own steps see the fitted image."""
    project, timer = tmp_path / "my project", export("timer", "m4")
    for folder in (timer, export("ntruplus-768", "m4")):
        shutil.copytree(folder, project / folder.name)
    sources = " ".join(f'"{source}"' for source in exports.SOURCES)
    (project / "CMakeLists.txt").write_text(
        f"""cmake_minimum_required(VERSION 3.21)
        project(product C ASM)
        add_subdirectory(ntruplus_768_m4)
        add_subdirectory(timer_m4)
        add_library(crypto INTERFACE)
        target_link_libraries(crypto INTERFACE timer_m4)
        add_executable(firmware {sources})
        target_link_libraries(firmware PRIVATE crypto)
        target_compile_options(firmware PRIVATE {" ".join(exports.firmware_flags(timer))})
        target_link_options(firmware PRIVATE {" ".join(exports.link_flags("m7"))})
        add_custom_command(TARGET firmware POST_BUILD COMMAND ${{CMAKE_COMMAND}} -E copy firmware shipped.elf)
        """
    )
    gcc, *options = compiler("gcc")
    flags = " ".join([*options, *core_flags("m7"), "-Os"])
    settings = {"SYSTEM_NAME": "Generic", "TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY", "C_COMPILER": gcc}
    settings |= {"C_FLAGS": flags, "ASM_FLAGS": flags}
    run("cmake", "-S", project, "-B", tmp_path / "out", *(f"-DCMAKE_{key}={value}" for key, value in settings.items()))
    run("cmake", "--build", tmp_path / "out")
    check(tmp_path / "out/shipped.elf", "timer", "m7")
    assert all(now == before for now, before in fit(timer, tmp_path / "out/shipped.elf").values())
