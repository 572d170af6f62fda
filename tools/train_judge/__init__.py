"""Learns assets/judge.json from games on generated battles: python -m tools.train_judge"""
