"""Answering queries in the background, so that they do not delay play.

`queries` answers a query on a thread if it is small, and otherwise hands it to a process from `pool`. `worker` is the
program that those processes run.
"""
