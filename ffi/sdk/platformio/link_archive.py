"""PlatformIO runs this to link the archive that suits the board's compiler flags."""

import subprocess
import sys
from pathlib import Path

from SCons.Script import Dir, File, Import

Import("env")
library = globals()["env"]
package: Path = Path(Dir(".").srcnode().abspath)

command: list[str] = [str(word) for word in library.subst_list("$CC $CFLAGS $CCFLAGS")[0]]
# The compiler's macros do not always show these two.
if "-mcpu=cortex-m7" in command or "-mno-unaligned-access" in command:
    command.append("-DTEXLET_STRICT_ALIGN")
answer: str = subprocess.check_output(
    [*command, "-E", "-P", str(package / "cmake" / "which_archive.c")],
    env={name: str(value) for name, value in library["ENV"].items()},
    executable=library.WhereIs(command[0]),
    text=True,
)
folder: Path = package / "lib" / answer.split('"')[3]

if not folder.is_dir():
    archives: str = ", ".join(sorted(path.name for path in folder.parent.iterdir()))
    sys.exit(f"texlet has no archive for this board's CPU. It has these: {archives}.")
library.Append(LIBS=[File(str(folder / "libtexlet.a"))])
