"""When people are notified, and of what. Pure: `pipeline.notify` calls these in order.

context      the time, the cluster and the silences that every decision is made in
schedule     which incidents have a notification pending, and when to look again
dedup        what people already know, and whether a finding adds to it
drafts       an incident with its members, and whether it is ready to go
notices      drafts as entries, and entries as notices that fit
rate_limit   how many notices may go, and when
"""
