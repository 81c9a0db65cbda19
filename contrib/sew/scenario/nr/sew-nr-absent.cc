// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-nr-hops.h"

#include "ns3/sew-error.h"

namespace ns3::sew
{

void
AddNrHops(HopSet& /* set */, Options& /* options */, const HopRequest& /* request */)
{
    Fail("--cell=nr needs 5G-LENA at packet level: add --cellLink=burst, or put its nr module in "
         "an ns-3 tree's contrib/ and use ./sew --ns3=TREE");
}

} // namespace ns3::sew
