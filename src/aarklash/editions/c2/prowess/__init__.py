"""Physical prowess: jumping, swimming and climbing (section 8.2; guide, "Movement Feats")."""
