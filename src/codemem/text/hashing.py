"""The hash that names contents. `hashlib` has the same one, and takes 3 ms to load OpenSSL."""

from _blake2 import blake2b as blake2b
