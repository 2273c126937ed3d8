"""Runs fbound's searches on a Dask cluster.

`fbound solve` reads the boards, keeps the bounds and the checkpoint, and prints the results.
This package only carries its tasks to `fbound worker` processes, by way of Dask.
"""
