"""Group blocks, their pickups, and the rooming lists that book them.

It imports `sales`. What costs a fee, such as cancelling a group's rooms, is in `resort.workflows`.
"""
