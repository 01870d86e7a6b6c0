"""Builds the extension. The Makefile builds the library inside it, and knows the flags."""

import os
import subprocess
from glob import glob

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.egg_info import egg_info


def make(*arguments: str) -> list[str]:
    """Runs make apart from any make that started this build, and returns the words it printed."""
    command = ["make", "--silent", "--no-print-directory", *arguments]
    return subprocess.check_output(command, env=os.environ | {"MAKEFLAGS": ""}, text=True).split()


class BuildWithLibrary(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        # The folder's name must hold no space, whatever the path to the sources does.
        folder = os.path.join("build", "wheel")
        library = os.path.join(folder, "libtweetsent.a")
        make(f"--jobs={os.cpu_count() or 1}", f"BUILD={folder}", library)
        extension.extra_objects = [library]
        extension.depends.append(library)
        super().build_extension(extension)


class ListNotices(egg_info):  # type: ignore[misc]
    """setuptools 66 and 77 accept no one way to declare licence files, and 66 overlooks NOTICE."""

    def run(self) -> None:
        self.distribution.metadata.license_files = make("print-NOTICES")
        super().run()


setup(
    version=make("print-VERSION")[0],
    packages=["tweetsent"],
    package_dir={"": "src/python"},
    package_data={"tweetsent": ["py.typed", "*.pyi"]},
    cmdclass={"build_ext": BuildWithLibrary, "egg_info": ListNotices},
    ext_modules=[
        Extension(
            "tweetsent._native",
            sources=sorted(glob("src/python/*.c")),
            depends=glob("src/python/*.h"),
            extra_compile_args=make("print-REQUIRED_CFLAGS"),
            # Keeps this copy of the library apart from any other in the process.
            extra_link_args=["-Wl,--exclude-libs,ALL", *make("print-LIBRARY_LIBS")],
        )
    ],
)
