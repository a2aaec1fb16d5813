"""The staff pages under Billing and Reports. They may import all of billing and the packages below it."""
